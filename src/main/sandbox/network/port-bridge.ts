import type { Server } from 'node:net';
import type { TcpTables } from './listeners.ts';
import type { Endpoint } from './sockets.ts';

/** Bounds the host's ports that confined code can occupy. */
const MAX_BRIDGED = 512;

const keyOf = ({ host, port }: Endpoint) => `${host} ${port}`;

/** One side of the bridge: the host's loopback, or the namespace's. */
export interface Side {
  tables: Pick<TcpTables, 'listeners' | 'socketCounts'>;
  /** Listens on this side for a server on the other. Gives nothing if the port is taken. */
  forward(endpoint: Endpoint): Promise<Server | undefined>;
}

/** `if-changed` reads a side only if its number of sockets has changed, which misses one closed and one opened. */
export type Reading = 'always' | 'if-changed';

interface SideState extends Side {
  forwarders: Map<string, Server>;
  countsWhenRead?: string;
}

/** Keeps a forwarding listener on each side for every server that listens on the other. */
export class PortBridge {
  readonly #host: SideState;
  readonly #inside: SideState;
  #latest = Promise.resolve();

  constructor(host: Side, inside: Side) {
    this.#host = { ...host, forwarders: new Map() };
    this.#inside = { ...inside, forwarders: new Map() };
  }

  sync(host: Reading, inside: Reading): Promise<void> {
    this.#latest = this.#latest.then(async () => {
      await this.#match(this.#inside, this.#host, inside);
      await this.#match(this.#host, this.#inside, host);
    });
    return this.#latest;
  }

  async #match(from: SideState, to: SideState, reading: Reading): Promise<void> {
    const counts = from.tables.socketCounts();
    if (reading === 'if-changed' && counts === from.countsWhenRead) return;
    from.countsWhenRead = counts;
    const servers = new Map(from.tables.listeners().map((endpoint) => [keyOf(endpoint), endpoint]));
    for (const key of from.forwarders.keys()) servers.delete(key);

    for (const [key, forwarder] of to.forwarders) {
      if (servers.has(key)) continue;
      forwarder.close();
      to.forwarders.delete(key);
    }
    for (const [key, endpoint] of servers) {
      if (to.forwarders.has(key) || to.forwarders.size >= MAX_BRIDGED) continue;
      const forwarder = await to.forward(endpoint);
      if (forwarder) to.forwarders.set(key, forwarder);
    }
  }
}
