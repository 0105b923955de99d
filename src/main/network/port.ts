import https from 'node:https';
import type { AddressInfo } from 'node:net';
import { hostname } from 'node:os';
import type { Deployment } from '../../shared/deployment.ts';
import { AssentError, messageOf } from '../../shared/errors.ts';
import type { Gate } from '../gate/gate.ts';
import type { App } from '../api/app.ts';
import { canonical, kindOf, ownInterfaces } from './addresses.ts';
import type { Certificate } from './certificate.ts';
import { openDoor, type OpenDoor } from './door.ts';
import { IN_FORCE, deploymentStatus, loopbackPlan } from './in-force.ts';
import { localUrl, prepare, type Endpoint, type Prepared } from './plan.ts';

/** How soon a new address or a renewed certificate is taken up. */
const REVIEW_MS = 15_000;

type Listener = OpenDoor & Endpoint & { port: number };

function explained(cause: NodeJS.ErrnoException, port: number): never {
  if (cause.code !== 'EADDRINUSE') throw new AssentError('unavailable', cause.message, { cause });
  throw new AssentError(
    'conflict',
    `Port ${port} is in use by another program. Stop that program, or choose another port in Settings or with --port.`,
    { cause },
  );
}

/** A gate's TCP port, on each address of its deployment. A move that fails leaves it as it was. */
export class Port {
  readonly #gate: Gate;
  readonly #app: App;
  #listeners: Listener[] = [];
  #prepared?: Prepared;
  #moves: Promise<unknown> = Promise.resolve();
  #isClosed = false;
  #review?: NodeJS.Timeout;

  constructor(gate: Gate, app: App) {
    this.#gate = gate;
    this.#app = app;
    gate.onClose(() =>
      this.#inTurn(async () => {
        this.#isClosed = true;
        clearTimeout(this.#review);
        await Promise.all(this.#listeners.map((listener) => listener.close()));
      }),
    );
  }

  /**
   * Port 0 is the present one, or at first any free one. With `orLoopback`, a deployment that cannot be had is noted as
   * a problem, and tried again from time to time.
   */
  moveTo(port: number, deployment?: Deployment, orLoopback = false): Promise<string> {
    return this.#inTurn(async () => {
      if (this.#isClosed) throw new AssentError('unavailable', 'Assent is quitting.');
      const wanted = deployment ?? deploymentStatus(this.#gate).deployment;
      try {
        return this.#announce(await this.#listen(port, prepare(wanted)), wanted);
      } catch (error) {
        if (!orLoopback) throw error;
        const fallback = this.#prepared ?? { plan: loopbackPlan(wanted) };
        return this.#announce(await this.#listen(port, fallback), wanted, messageOf(error));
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
    const door = await openDoor(this.#gate, this.#app, { host: endpoint.address, port }, tls).catch(
      (error: NodeJS.ErrnoException) => explained(error, port),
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

  /** Tells the rest of the gate where it now listens. */
  #announce({ plan, port }: Prepared & { port: number }, wanted: Deployment, problem?: string): string {
    const gate = this.#gate;
    const problemBefore = IN_FORCE.get(gate)?.problem;
    IN_FORCE.set(gate, { plan, port, wanted, problem, redeploy: (next) => this.moveTo(0, next) });

    const { publicUrl } = plan.deployment;
    const isEvery = kindOf(plan.deployment.address) === 'unspecified';
    const everyAddress = isEvery ? Object.values(ownInterfaces()).flat().map(canonical) : [];
    const name = hostname().toLowerCase();
    gate.own.ports = publicUrl ? [port, Number(new URL(publicUrl).port || 443)] : [port];
    gate.own.hosts = [...plan.hosts, ...everyAddress, name, `${name.replace(/\..*/, '')}.local`];

    clearTimeout(this.#review);
    if (wanted.mode === 'authenticated') {
      this.#review = setTimeout(() => void this.moveTo(0, undefined, true).catch(console.error), REVIEW_MS).unref();
    }
    if (problem !== problemBefore) gate.events.publish({ topic: 'settings' });
    return (gate.url = localUrl(plan, port));
  }
}
