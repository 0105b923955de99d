import { connect, createServer, type Server, type Socket } from 'node:net';

export interface Endpoint {
  host: string;
  port: number;
}

/** Gives nothing if the port is taken or forbidden. Connections arrive unread, so they can be handed to another process. */
export function listenOn(endpoint: Endpoint, accept: (socket: Socket) => void): Promise<Server | undefined> {
  return new Promise((resolve) => {
    const server = createServer({ pauseOnConnect: true }, accept);
    server.on('error', () => {
      resolve(undefined);
    });
    server.listen(endpoint, () => {
      resolve(server);
    });
  });
}

export function closeSignal(socket: Socket): AbortSignal {
  const closed = new AbortController();
  if (socket.destroyed) closed.abort();
  socket.once('close', () => {
    closed.abort();
  });
  return closed.signal;
}

/** Ends a connection with a reset, so that the other side sees a failure and not an empty answer. */
export function reset(socket: Socket): void {
  if (socket.destroyed || socket.connecting || socket.writableEnded) socket.destroy();
  else socket.resetAndDestroy();
}

/** Joins a connection to a new one, in both directions. Either side may finish sending first. */
export function relay(client: Socket, endpoint: Endpoint): void {
  if (client.destroyed) return;
  const server = connect({ ...endpoint, allowHalfOpen: true });
  for (const [from, to] of [
    [client, server],
    [server, client],
  ] as const) {
    from.allowHalfOpen = true;
    from.setNoDelay();
    from.on('error', () => {
      reset(to);
    });
    from.on('close', () => {
      if (!from.readableEnded) to.destroy();
    });
    from.pipe(to);
  }
}
