import type { IncomingMessage } from 'node:http';
import type { Duplex } from 'node:stream';
import { WebSocketServer } from 'ws';
import { AssentError, ERROR_STATUS, notFound } from '../../shared/errors.ts';
import { PROOF_PREFIX } from '../../shared/team.ts';
import type { Gate } from '../gate/gate.ts';
import { bearerOf, reidentify } from '../identity/identify.ts';
import { companyOfCall } from './call-company.ts';
import { holderOf, sessionHolderOf } from './caller.ts';
import { demand, may } from './permit.ts';
import { checkReach } from './reach.ts';
import type { Door } from './route.ts';

const PROTOCOL = 'assent';
const REVOKED = 4401;

/** A browser cannot set a header here, so it offers its key or its session's proof as a second subprotocol. */
const credentialOf = ({ headers }: IncomingMessage) =>
  headers.authorization === undefined
    ? headers['sec-websocket-protocol']?.split(',')[1]?.trim()
    : bearerOf(headers.authorization);

/** An upgrade passes none of the routes' checks, so each is made again here. */
async function admitListener(gate: Gate, door: Door['door'], incoming: IncomingMessage) {
  checkReach(gate, { door, incoming });
  const url = new URL(incoming.url ?? '', 'http://localhost');
  if (url.pathname !== '/api/events') throw notFound();
  const request = new Request(url);
  const credential = credentialOf(incoming);
  const actor = await (credential?.startsWith(PROOF_PREFIX)
    ? sessionHolderOf(gate, credential, { door, incoming }, true)
    : holderOf(gate, credential, request));
  const companyId = companyOfCall(gate, actor, url.searchParams.get('companyId') ?? undefined, () => []);
  const listener = { gate, actor, companyId, request };
  demand(listener, 'company:read');
  return listener;
}

/** Live events over WebSocket at `/api/events`, of one company. */
export function liveEvents(gate: Gate, door: Door['door']) {
  const server = new WebSocketServer({ noServer: true, maxPayload: 1024, handleProtocols: () => PROTOCOL });

  async function upgrade(request: IncomingMessage, socket: Duplex, head: Buffer) {
    const listener = await admitListener(gate, door, request);
    const { actor, companyId } = listener;
    server.handleUpgrade(request, socket, head, (client) => {
      const stop = gate.events.subscribe((event) => {
        if (!reidentify(gate.store, actor, gate.now()) || !may(listener, 'company:read')) {
          client.close(REVOKED, 'The credential or the membership has ended.');
        } else if ((event.companyId ?? companyId) === companyId) client.send(JSON.stringify(event));
      });
      client.on('close', stop).on('error', () => client.terminate());
    });
  }

  return {
    close: () => server.clients.forEach((client) => client.terminate()),
    upgrade: (request: IncomingMessage, socket: Duplex, head: Buffer) => {
      socket.on('error', () => socket.destroy());
      upgrade(request, socket, head).catch((error: unknown) => {
        const status = ERROR_STATUS[error instanceof AssentError ? error.code : 'internal'];
        socket.end(`HTTP/1.1 ${status} Refused\r\nConnection: close\r\nContent-Length: 0\r\n\r\n`);
      });
    },
  };
}
