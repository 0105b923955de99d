import { TLSSocket } from 'node:tls';
import { AssentError } from '../../shared/errors.ts';
import type { Gate } from '../gate/gate.ts';
import { admitConnection, type Arrival } from '../network/arrival.ts';
import { planOf } from '../network/in-force.ts';
import type { Door } from './route.ts';

/** Stage 1. Says where a call came from, or refuses it. */
export function checkReach(gate: Gate, { door, incoming }: Door): Arrival {
  const { socket, headers = {} } = incoming ?? {};
  if (door === 'tcp')
    return admitConnection(planOf(gate), { peer: socket?.remoteAddress, isTls: socket instanceof TLSSocket, headers });
  if (headers.origin !== undefined && headers.origin !== `http://${headers.host}`)
    throw new AssentError('forbidden', 'Requests from another Origin are refused.');
  return { address: door, isLocal: true, isHttps: false };
}
