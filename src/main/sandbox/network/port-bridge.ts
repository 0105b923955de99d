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

class SideState {
  readonly #side: Side;
  readonly #forwarders = new Map<string, Server>();
  #servers: Endpoint[] = [];
  #countsWhenRead?: string;

  constructor(side: Side) {
    this.#side = side;
  }

  /** What listens on this side, other than the forwarders. */
  servers(reading: Reading): Endpoint[] {
    const counts = this.#side.tables.socketCounts();
    if (reading === 'always' || counts !== this.#countsWhenRead) {
      this.#countsWhenRead = counts;
      this.#servers = this.#side.tables.listeners().filter((endpoint) => !this.#forwarders.has(keyOf(endpoint)));
    }
    return this.#servers;
  }

  async forwardExactly(endpoints: readonly Endpoint[]): Promise<void> {
    const wanted = new Map(endpoints.slice(0, MAX_BRIDGED).map((endpoint) => [keyOf(endpoint), endpoint]));
    for (const [key, forwarder] of this.#forwarders) {
      if (wanted.has(key)) continue;
      forwarder.close();
      this.#forwarders.delete(key);
    }
    for (const [key, endpoint] of wanted) {
      const forwarder = this.#forwarders.get(key) ?? (await this.#side.forward(endpoint));
      if (forwarder) this.#forwarders.set(key, forwarder);
    }
  }
}

/** Keeps a forwarding listener on each side for every server that listens on the other. */
export class PortBridge {
  readonly #host: SideState;
  readonly #inside: SideState;
  #latest = Promise.resolve();

  constructor(host: Side, inside: Side) {
    this.#host = new SideState(host);
    this.#inside = new SideState(inside);
  }

  sync(host: Reading, inside: Reading): Promise<void> {
    this.#latest = this.#latest.then(async () => {
      const onHost = this.#host.servers(host);
      // Browsers try `::1` first, so a confined server there could pose as the host's server on 127.0.0.1.
      const taken = new Set(onHost.map(({ port }) => port));
      await this.#host.forwardExactly(this.#inside.servers(inside).filter(({ port }) => !taken.has(port)));
      await this.#inside.forwardExactly(onHost);
    });
    return this.#latest;
  }
}
