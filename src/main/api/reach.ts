import { TLSSocket } from 'node:tls';
import { AssentError } from '../../shared/errors.ts';
import { msg } from '../../shared/messages/index.ts';
import { admitConnection, type Arrival } from '../network/arrival.ts';
import type { Network } from '../network/network.ts';
import type { Door } from './route.ts';

/** Stage 1. Returns where a call came from, or throws if its address, Host or Origin is not accepted. */
export function checkReach(network: Network, { door, incoming }: Door): Arrival {
  const { socket, headers = {} } = incoming ?? {};
  if (door === 'tcp')
    return admitConnection(network.plan, { peer: socket?.remoteAddress, isTls: socket instanceof TLSSocket, headers });
  if (headers.origin !== undefined && headers.origin !== `http://${headers.host}`)
    throw new AssentError('forbidden', msg('error.access.otherOrigin'));
  return { address: door, isLocal: true, isHttps: false };
}
