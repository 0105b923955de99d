import { once } from 'node:events';
import { chmodSync, rmSync } from 'node:fs';
import { createServer, type IncomingMessage, type Server } from 'node:http';
import type { AddressInfo, ListenOptions } from 'node:net';
import { getRequestListener } from '@hono/node-server';
import { AssentError } from '../../shared/errors.ts';
import { refreshLocalHooks } from '../clients/connection/local.ts';
import type { Gate } from '../gate/gate.ts';
import type { App } from './app.ts';
import { liveEvents } from './live.ts';
import type { Door } from './route.ts';

const LONGEST_SOCKET_PATH = 103;
const LAST_REPLIES_MS = 500;

async function openDoor(gate: Gate, app: App, door: Door['door'], where: ListenOptions): Promise<Server> {
  const listener = getRequestListener((request, { incoming }) =>
    app.fetch(request, { door, incoming: incoming as IncomingMessage }),
  );
  const server = createServer((incoming, outgoing) => void listener(incoming, outgoing));
  await once(server.listen(where), 'listening');
  gate.onClose(async () => {
    const impatience = setTimeout(() => server.closeAllConnections(), LAST_REPLIES_MS);
    await new Promise((closed) => server.close(closed));
    clearTimeout(impatience);
  });
  return server.on('upgrade', liveEvents(gate, door));
}

/** The private socket that hooks and the command line use. */
export async function listenOnSocket(gate: Gate, app: App) {
  const { socket } = gate.folder;
  if (Buffer.byteLength(socket) > LONGEST_SOCKET_PATH) {
    throw new AssentError(
      'unavailable',
      `${socket} is too long a path for a socket. Set ASSENT_HOME to a shorter one.`,
    );
  }
  const isFile = process.platform !== 'win32';
  // This process holds the data folder, so any socket there is a dead one's.
  if (isFile) rmSync(socket, { force: true });
  await openDoor(gate, app, 'socket', { path: socket });
  if (isFile) chmodSync(socket, 0o600);
  refreshLocalHooks(gate);
}

/** Returns the address. */
export async function listenOnPort(gate: Gate, app: App, port = gate.snapshots.settings.port): Promise<string> {
  const server = await openDoor(gate, app, 'tcp', { host: '127.0.0.1', port }).catch((cause: NodeJS.ErrnoException) => {
    if (cause.code !== 'EADDRINUSE') throw cause;
    throw new AssentError(
      'conflict',
      `Port ${port} is in use by another program. Stop that program, or choose another port in Settings or with --port.`,
      { cause },
    );
  });
  const bound = (server.address() as AddressInfo).port;
  gate.own.ports.push(bound);
  return (gate.url = `http://127.0.0.1:${bound}`);
}
