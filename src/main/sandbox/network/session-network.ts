import { randomBytes } from 'node:crypto';
import type { Socket } from 'node:net';
import type { ResolvedParentProxy } from '@anthropic-ai/sandbox-runtime/dist/sandbox/parent-proxy.js';
import type { CommandConnections, LoopbackAccess } from './command-connections.ts';
import { proxyEnvironment, type ProxyKind } from './environment.ts';
import type { Entrance, Namespaces, Network, NetworkEvents } from './namespace.ts';
import { HOW_TO_CONNECT } from './notes.ts';
import type { Resolver } from './route.ts';
import { ownerOf } from './socket-owner.ts';
import { closeSignal, relay, reset, type Endpoint } from './sockets.ts';

/** How long a refresh made for a coming command still serves it. */
const FRESH_MS = 1000;
const IDLE_MS = 5 * 60_000;
/** Keeps confined code from using up the gate's file descriptors. */
const MAX_CONNECTIONS = 2000;

export interface CommandNetwork {
  /** Linux only. */
  namespaces?: Namespaces;
  env: Record<string, string>;
  /** The ports of the proxies that `env` names. */
  proxyPorts: Record<ProxyKind, number>;
  /** For macOS, where connections to loopback do not pass through Assent. */
  loopbackAccess(): Promise<LoopbackAccess>;
  /** Whether no connection has arrived for the name that was last looked up. */
  hasUnreachedName(): boolean;
  /** Call when the foreground command exits. Returns what to tell the model about refused connections. */
  end(): string[];
}

export interface SessionNetworkParts {
  createNetwork(events: NetworkEvents): Network;
  resolve: Resolver;
  upstream?: ResolvedParentProxy;
  onClosed(): void;
}

export const randomId = () => randomBytes(12).toString('hex');

/** The network that one session's commands share, and the commands whose processes may still be in it. */
export class SessionNetwork {
  readonly #parts: SessionNetworkParts;
  readonly #network: Network;
  readonly #password = randomId();
  readonly #commands = new Map<string, CommandConnections>();
  readonly #sockets = new Set<Socket>();
  #unreached?: string;
  #prepared?: { at: number; entrance: Promise<Entrance> };
  #idleTimer?: NodeJS.Timeout;

  constructor(parts: SessionNetworkParts) {
    this.#parts = parts;
    this.#network = parts.createNetwork({
      onProxyConnection: (kind, socket) => {
        this.#accept(socket, () => this.#serveProxy(kind, socket));
      },
      onLoopbackConnection: (endpoint, socket) => {
        this.#accept(socket, () => this.#serveLoopback(endpoint, socket));
      },
      onLookup: (host) => {
        this.#unreached = host;
      },
      onNamedConnection: (destination, socket) => {
        if (this.#unreached === destination.host) this.#unreached = undefined;
        this.#accept(socket, () => this.#serveNamed(destination, socket));
      },
      onEmpty: () => {
        this.#forgetEndedCommands();
      },
      onExit: () => {
        this.#release();
      },
    });
  }

  /** No command runs in it, and none has left a process. */
  get isIdle(): boolean {
    return this.#commands.size === 0;
  }

  prepare(): void {
    this.#prepared = { at: performance.now(), entrance: this.#network.refresh() };
    // `open` reports the failure.
    this.#prepared.entrance.catch(() => undefined);
    this.#restartIdleTimer();
  }

  async open(connections: CommandConnections, id = randomId()): Promise<CommandNetwork> {
    this.#commands.set(id, connections);
    this.#unreached = undefined;
    const prepared = this.#prepared && performance.now() - this.#prepared.at < FRESH_MS ? this.#prepared : undefined;
    this.#prepared = undefined;
    const { namespaces, proxy } = await (prepared?.entrance ?? this.#network.refresh());
    this.#network.setRunning(true);
    return {
      namespaces,
      env: proxyEnvironment(proxy, id, this.#password),
      proxyPorts: proxy.ports,
      loopbackAccess: () => connections.loopbackAccess(),
      hasUnreachedName: () => this.#unreached !== undefined,
      end: () => this.#end(connections),
    };
  }

  close(): void {
    this.#network.close();
  }

  #running(): CommandConnections[] {
    return [...this.#commands.values()].filter(({ hasEnded }) => !hasEnded);
  }

  #end(connections: CommandConnections): string[] {
    if (connections.hasEnded) return [];
    connections.end();
    this.#network.setRunning(this.#running().length > 0);
    // Refusals of a background process are reported when the next command ends.
    const notes = [...this.#commands.values()].flatMap((each) => (each.hasEnded ? each.takeNotes() : []));
    return notes.length > 0 ? [...notes, HOW_TO_CONNECT] : [];
  }

  #forgetEndedCommands(): void {
    if (this.#running().length > 0) return;
    for (const connections of this.#commands.values()) connections.close();
    this.#commands.clear();
    this.#restartIdleTimer();
  }

  #restartIdleTimer(): void {
    clearTimeout(this.#idleTimer);
    this.#idleTimer = setTimeout(() => {
      if (this.isIdle) this.close();
    }, IDLE_MS).unref();
  }

  #release(): void {
    clearTimeout(this.#idleTimer);
    for (const connections of this.#commands.values()) connections.close();
    for (const socket of this.#sockets) socket.destroy();
    this.#commands.clear();
    this.#parts.onClosed();
  }

  #accept(socket: Socket, serve: () => Promise<void>): void {
    socket.on('error', () => socket.destroy());
    if (this.#sockets.size >= MAX_CONNECTIONS) {
      reset(socket);
      return;
    }
    this.#sockets.add(socket);
    socket.once('close', () => this.#sockets.delete(socket));
    serve().catch(() => socket.destroy());
  }

  async #serveProxy(kind: ProxyKind, socket: Socket): Promise<void> {
    // Loaded on first use, because the library is large and most commands connect to nothing.
    const { serveProxy } = await import('./proxies.ts');
    const { resolve, upstream } = this.#parts;
    serveProxy(kind, socket, {
      password: this.#password,
      commandWith: (id) => this.#commands.get(id),
      resolve,
      upstream,
    });
    socket.resume();
  }

  async #serveNamed(destination: Endpoint, socket: Socket): Promise<void> {
    socket.allowHalfOpen = true;
    const commands = [...this.#commands.values()];
    const connections = commands.length === 1 ? commands[0] : ownerOf(socket, commands);
    if (!connections) {
      commands.at(-1)?.refuseUnowned(destination);
      return reset(socket);
    }
    const { serveDirect } = await import('./proxies.ts');
    await serveDirect(socket, destination, connections, this.#parts);
  }

  /** Finding a connection's process takes milliseconds, so one to loopback counts as the session's latest command's. */
  async #serveLoopback(endpoint: Endpoint, socket: Socket): Promise<void> {
    socket.allowHalfOpen = true;
    const connections = this.#running().at(-1) ?? [...this.#commands.values()].at(-1);
    const admission = await connections?.admit(endpoint, closeSignal(socket));
    if (admission?.isAllowed) relay(socket, endpoint);
    else reset(socket);
  }
}
