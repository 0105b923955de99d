import type { IncomingMessage } from 'node:http';
import type { Duplex } from 'node:stream';
import { WebSocketServer } from 'ws';
import { AssentError, ERROR_STATUS, notFound } from '../../shared/errors.ts';
import { authorize } from '../access/authorize.ts';
import type { Gate } from '../gate/gate.ts';
import { identify, reidentify } from '../identity/identify.ts';
import { companyIdsOf } from '../store/companies.ts';
import { checkReach } from './reach.ts';
import type { Door } from './route.ts';

const PROTOCOL = 'assent';
const REVOKED = 4401;

/** A browser cannot set a header here, so it offers its key as a second subprotocol. */
const credentialOf = ({ headers }: IncomingMessage) =>
  /^Bearer +(\S+)$/i.exec(headers.authorization ?? '')?.[1] ??
  headers['sec-websocket-protocol']?.split(',')[1]?.trim() ??
  '';

function admitListener(gate: Gate, door: Door['door'], request: IncomingMessage) {
  checkReach(gate, door, request.headers.host, request.headers.origin);
  const url = new URL(request.url ?? '', 'http://localhost');
  if (url.pathname !== '/api/events') throw notFound();
  const actor = identify(gate.store, credentialOf(request), gate.now());
  if (!actor) throw new AssentError('unauthorized', 'The credential is unknown, expired or revoked.');

  const actorCompanyIds = actor.kind === 'agent' ? [actor.companyId] : companyIdsOf(gate.store, actor.userId);
  const companyId = url.searchParams.get('companyId') ?? actorCompanyIds[0] ?? '';
  const refusal = authorize(actor, 'company:read', { companyId, actorCompanyIds });
  if (refusal) throw refusal.reason === 'other_company' ? notFound() : new AssentError('forbidden', refusal.detail);
  return { actor, companyId };
}

/** Live events over WebSocket at `/api/events`. Returns the handler of a server's `upgrade`. */
export function liveEvents(gate: Gate, door: Door['door']) {
  const server = new WebSocketServer({ noServer: true, maxPayload: 1024, handleProtocols: () => PROTOCOL });
  gate.onClose(() => server.clients.forEach((client) => client.terminate()));

  return (request: IncomingMessage, socket: Duplex, head: Buffer) => {
    socket.on('error', () => socket.destroy());
    try {
      const { actor, companyId } = admitListener(gate, door, request);
      server.handleUpgrade(request, socket, head, (client) => {
        const stop = gate.events.subscribe((event) => {
          if (!reidentify(gate.store, actor, gate.now())) client.close(REVOKED, 'The credential has ended.');
          else if ((event.companyId ?? companyId) === companyId) client.send(JSON.stringify(event));
        });
        client.on('close', stop).on('error', () => client.terminate());
      });
    } catch (error) {
      const status = ERROR_STATUS[error instanceof AssentError ? error.code : 'internal'];
      socket.end(`HTTP/1.1 ${status} Refused\r\nConnection: close\r\nContent-Length: 0\r\n\r\n`);
    }
  };
}
