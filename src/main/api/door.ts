import { once } from 'node:events';
import http, { type IncomingMessage, type RequestListener } from 'node:http';
import https from 'node:https';
import type { ListenOptions } from 'node:net';
import { getRequestListener } from '@hono/node-server';
import type { App } from './app.ts';
import { liveEvents, type LiveParts } from './live.ts';
import type { Certificate } from '../network/certificate.ts';
import type { OpenDoor } from '../network/network.ts';

const LAST_REPLIES_MS = 500;

/** Serves the routes and the live events at one address. */
export async function openDoor(app: App, parts: LiveParts, where: ListenOptions, tls?: Certificate): Promise<OpenDoor> {
  const door = where.path ? 'socket' : 'tcp';
  const respond = getRequestListener((request, { incoming }) =>
    app.fetch(request, { door, incoming: incoming as IncomingMessage }),
  );
  const listener: RequestListener = (incoming, outgoing) => void respond(incoming, outgoing);
  const server = tls ? https.createServer(tls, listener) : http.createServer(listener);
  const live = liveEvents(parts, door);
  server.on('upgrade', live.upgrade);
  await once(server.listen(where), 'listening');
  return {
    server,
    async close() {
      live.close();
      // Track raw sockets too, since an unfinished TLS handshake would keep the server from closing.
      await new Promise<unknown>((closed) => {
        const impatience = setTimeout(() => closed(server.closeAllConnections()), LAST_REPLIES_MS);
        server.close(() => closed(clearTimeout(impatience)));
      });
    },
  };
}
