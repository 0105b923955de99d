import { isDeepStrictEqual } from 'node:util';
import type http from 'node:http';
import https from 'node:https';
import type { AddressInfo, ListenOptions } from 'node:net';
import { hostname } from 'node:os';
import { SOLO, type Deployment, type DeploymentStatus } from '../../shared/deployment.ts';
import { AssentError, localizedOf } from '../../shared/errors.ts';
import type { LiveEvents } from '../../shared/events.ts';
import { msg, english, type Message } from '../../shared/messages/index.ts';
import type { Store } from '../store/database.ts';
import { readDeployment } from '../store/deployment.ts';
import { LOOPBACK, canonical, kindOf, ownInterfaces } from './addresses.ts';
import type { Certificate } from './certificate.ts';
import { assertPortIsFree } from './free-port.ts';
import { localUrl, prepare, sharedUrl, type Endpoint, type Plan, type Prepared } from './plan.ts';

/** How soon a new address or a renewed certificate is taken up. */
const REVIEW_MS = 15_000;

export interface OpenDoor {
  server: http.Server | https.Server;
  /** Frees the address at once, and resolves when the last replies have left. */
  close(): Promise<void>;
}

export interface OpenSocket extends OpenDoor {
  /** Listens again if the socket's file was deleted or replaced. Calls in progress keep their connections. */
  restore: () => Promise<void>;
}

/** Serves the API at one address. */
export type DoorOpener = (where: ListenOptions, tls?: Certificate) => Promise<OpenDoor>;

/** The fallback keeps the mode, so that it does not turn sign-in off. */
const loopbackPlan = ({ mode }: Deployment): Plan => ({
  deployment: { ...SOLO, mode },
  endpoints: [{ address: LOOPBACK, isTls: false }],
  hosts: [],
});

type Listener = OpenDoor & Endpoint & { port: number };

function explained(cause: NodeJS.ErrnoException, port: number): never {
  if (cause.code !== 'EADDRINUSE')
    throw new AssentError('unavailable', msg('error.system.portRefused', { port, cause: localizedOf(cause) }), {
      cause,
    });
  throw new AssentError('conflict', msg('error.system.portInUse', { port }), { cause });
}

/** Where the gate listens: its TCP port, on each address of its deployment. A move that fails changes nothing. */
export class Network {
  /** The gate's own ports, and its names and addresses besides loopback. */
  own = { ports: [] as number[], hosts: [] as string[] };
  readonly #store: Store;
  readonly #events: LiveEvents;
  readonly #openDoor: DoorOpener;
  /** Absent until the port is open. The plan is narrower than `wanted` while there is a problem. */
  #current?: { plan: Plan; port: number; wanted: Deployment; problem?: Message };
  #listeners: Listener[] = [];
  #prepared?: Prepared;
  #moves: Promise<unknown> = Promise.resolve();
  #isClosed = false;
  #review?: NodeJS.Timeout;

  constructor(store: Store, events: LiveEvents, openDoor: DoorOpener) {
    this.#store = store;
    this.#events = events;
    this.#openDoor = openDoor;
  }

  get plan(): Plan {
    return this.#current?.plan ?? loopbackPlan(readDeployment(this.#store));
  }

  get isTeamMode(): boolean {
    return this.plan.deployment.mode === 'authenticated';
  }

  /** The address for programs on this machine, once the port is open. */
  get url(): string | undefined {
    return this.#current && localUrl(this.#current.plan, this.#current.port);
  }

  status(): DeploymentStatus {
    if (!this.#current) return { deployment: readDeployment(this.#store) };
    const { wanted, plan, port, problem } = this.#current;
    return {
      deployment: wanted,
      url: sharedUrl(plan, port),
      problem: problem && english(problem),
      problemMessage: problem,
    };
  }

  /** Throws for a port that the gate could not move to, or start on. */
  async assertCanUse(port: number) {
    if (port !== 0 && port !== this.#current?.port) await assertPortIsFree(port, this.plan.endpoints);
  }

  /** Listens as `deployment` says, then calls `save`. If either throws, it listens as before. */
  async redeploy(deployment: Deployment, save: () => void) {
    const before = this.#current?.wanted;
    prepare(deployment);
    if (before) await this.moveTo(0, deployment);
    try {
      save();
    } catch (error) {
      if (before) await this.moveTo(0, before);
      throw error;
    }
  }

  close(): Promise<void> {
    return this.#inTurn(async () => {
      this.#isClosed = true;
      clearTimeout(this.#review);
      await Promise.all(this.#listeners.map((listener) => listener.close()));
    });
  }

  /**
   * Port 0 means the current port, or any free one at the start. With `orLoopback`, a deployment that fails falls back
   * to loopback, is reported as a problem, and is retried.
   */
  moveTo(port: number, deployment?: Deployment, orLoopback = false): Promise<string> {
    return this.#inTurn(async () => {
      if (this.#isClosed) throw new AssentError('unavailable', msg('error.quitting'));
      const wanted = deployment ?? this.status().deployment;
      try {
        return this.#adopt(await this.#listen(port, prepare(wanted)), wanted);
      } catch (error) {
        if (!orLoopback) throw error;
        const fallback = this.#prepared ?? { plan: loopbackPlan(wanted) };
        return this.#adopt(await this.#listen(port, fallback), wanted, localizedOf(error));
      }
    });
  }

  #inTurn<Result>(move: () => Promise<Result>): Promise<Result> {
    const moved = this.#moves.then(move);
    this.#moves = moved.catch(() => {});
    return moved;
  }

  async #open(endpoint: Endpoint, port: number, certificate?: Certificate): Promise<Listener> {
    const tls = endpoint.isTls ? certificate : undefined;
    const door = await this.#openDoor({ host: endpoint.address, port }, tls).catch((error: NodeJS.ErrnoException) =>
      explained(error, port),
    );
    return { ...endpoint, ...door, port: (door.server.address() as AddressInfo).port };
  }

  async #listen(askedPort: number, prepared: Prepared): Promise<Prepared & { port: number }> {
    const { plan, certificate } = prepared;
    let port = askedPort || (this.#listeners[0]?.port ?? 0);
    const serves = (listener: Listener, { address, isTls }: Endpoint) =>
      listener.port === port && listener.address === address && listener.isTls === isTls;
    const kept = this.#listeners.filter((listener) => plan.endpoints.some((each) => serves(listener, each)));
    const stale = this.#listeners.filter((listener) => !kept.includes(listener));
    const inTheWay = stale.filter((listener) => listener.port === port);
    const missing = plan.endpoints.filter((each) => !kept.some((listener) => serves(listener, each)));

    for (const listener of inTheWay) void listener.close();
    const opened: Listener[] = [];
    try {
      for (const endpoint of missing) {
        opened.push(await this.#open(endpoint, port, certificate));
        port = opened[0]?.port ?? port;
      }
    } catch (error) {
      for (const listener of opened) void listener.close();
      this.#listeners = this.#listeners.filter((listener) => !inTheWay.includes(listener));
      for (const each of inTheWay) this.#listeners.push(await this.#open(each, port, this.#prepared?.certificate));
      throw error;
    }
    for (const listener of stale) if (!inTheWay.includes(listener)) void listener.close();
    if (certificate && certificate.cert !== this.#prepared?.certificate?.cert) {
      for (const { server } of kept) if (server instanceof https.Server) server.setSecureContext(certificate);
    }
    this.#listeners = [...kept, ...opened];
    this.#prepared = prepared;
    return { ...prepared, port };
  }

  #adopt({ plan, port }: Prepared & { port: number }, wanted: Deployment, problem?: Message): string {
    const problemBefore = this.#current?.problem;
    this.#current = { plan, port, wanted, problem };

    const { publicUrl } = plan.deployment;
    const isEvery = kindOf(plan.deployment.address) === 'unspecified';
    const everyAddress = isEvery ? Object.values(ownInterfaces()).flat().map(canonical) : [];
    const name = hostname().toLowerCase();
    this.own.ports = publicUrl ? [port, Number(new URL(publicUrl).port || 443)] : [port];
    this.own.hosts = [...plan.hosts, ...everyAddress, name, `${name.replace(/\..*/, '')}.local`];

    clearTimeout(this.#review);
    if (wanted.mode === 'authenticated') {
      this.#review = setTimeout(() => void this.moveTo(0, undefined, true).catch(console.error), REVIEW_MS).unref();
    }
    if (!isDeepStrictEqual(problem, problemBefore)) this.#events.publish({ topic: 'settings' });
    return localUrl(plan, port);
  }
}
