import { lookup } from 'node:dns/promises';
import { resolveParentProxy, stripBrackets } from '@anthropic-ai/sandbox-runtime/dist/sandbox/parent-proxy.js';
import { isThisMachine } from '../../chain/self-protection.ts';
import { CommandConnections, type AllowedHost } from './command-connections.ts';
import type { ConnectionJudge } from './judge.ts';
import { Namespace, type Network, type NetworkEvents } from './namespace.ts';
import type { Resolver } from './route.ts';
import { SessionNetwork, type CommandNetwork, type SessionNetworkParts } from './session-network.ts';

export type { CommandNetwork };

export interface NetworkOptions {
  /** The user's variables, which may name an upstream proxy. */
  environment: NodeJS.ProcessEnv;
  resolve?: Resolver;
  createNetwork?: (events: NetworkEvents, mounts: readonly string[]) => Network;
}

export interface NetworkRequest {
  /** Commands with the same key share a network: one key for each agent, run, session and project. */
  key: string;
  /** The command's name in its proxy variables. Other commands must not be able to guess it. */
  id?: string;
  judge: ConnectionJudge;
  /** Hosts that a person or a rule allowed for this line. They need no second question, though a deny still holds. */
  allowedHosts?: readonly AllowedHost[];
  /** bubblewrap arguments for mounts that the key's commands share. They count only when the namespace starts. */
  mounts?: readonly string[];
  /** The command's processes. */
  pids?: () => number[];
}

/** Limits the open networks, since each needs a process. */
const MAX_IDLE_SESSIONS = 3;

const systemResolver: Resolver = async (name) => (await lookup(name, { all: true })).map(({ address }) => address);

function upstreamProxy(environment: NodeJS.ProcessEnv) {
  const read = (name: string) => environment[name.toLowerCase()] ?? environment[name];
  const http = read('HTTP_PROXY') ?? read('ALL_PROXY') ?? '';
  return resolveParentProxy({ http, https: read('HTTPS_PROXY') ?? http, noProxy: read('NO_PROXY') ?? '' });
}

/** The ports of the user's proxies on this machine. Confined code that reached one could reach any host through it. */
function localProxyPorts(environment: NodeJS.ProcessEnv): number[] {
  return Object.entries(environment).flatMap(([name, value = '']) => {
    if (!/^(https?|all|ftp|socks)_proxy$/i.test(name)) return [];
    const url = URL.parse(`http://${value.replace(/^\w+:\/\//, '')}`);
    return url && isThisMachine(stripBrackets(url.hostname)) ? [Number(url.port || 80)] : [];
  });
}

/** The networks of confined commands. Nothing runs until a command needs one. */
export class SandboxNetwork {
  readonly #parts: Pick<SessionNetworkParts, 'resolve' | 'upstream'>;
  readonly #createNetwork: Required<NetworkOptions>['createNetwork'];
  readonly #proxyPorts: number[];
  readonly #sessions = new Map<string, SessionNetwork>();
  #isClosed = false;

  constructor({ environment, resolve = systemResolver, createNetwork }: NetworkOptions) {
    this.#parts = { resolve, upstream: upstreamProxy(environment) };
    this.#createNetwork = createNetwork ?? ((events, mounts) => new Namespace(events, mounts));
    this.#proxyPorts = localProxyPorts(environment);
  }

  /** Starts the slow part of `open` for a command that is about to run. */
  prepare(key: string, mounts: readonly string[] = []): void {
    try {
      this.#session(key, mounts).prepare();
    } catch {
      // Ignore the error, since `open` gets the same one and reports it.
    }
  }

  /** Rejects if the network cannot start. */
  async open({ key, id, judge, allowedHosts = [], mounts = [], pids }: NetworkRequest): Promise<CommandNetwork> {
    return this.#session(key, mounts).open(new CommandConnections(judge, allowedHosts, this.#proxyPorts, pids), id);
  }

  close(): void {
    this.#isClosed = true;
    for (const session of this.#sessions.values()) session.close();
  }

  #session(key: string, mounts: readonly string[]): SessionNetwork {
    if (this.#isClosed) throw new Error('Assent is closing.');
    const session =
      this.#sessions.get(key) ??
      new SessionNetwork({
        ...this.#parts,
        createNetwork: (events) => this.#createNetwork(events, mounts),
        onClosed: () => this.#sessions.delete(key),
      });
    // The map is kept in the order of use.
    this.#sessions.delete(key);
    const idle = [...this.#sessions.values()].filter(({ isIdle }) => isIdle);
    for (const oldest of idle.slice(0, -MAX_IDLE_SESSIONS)) oldest.close();
    this.#sessions.set(key, session);
    return session;
  }
}
