// Confines the commands that the pipeline allowed as confined. `docs/sandbox.md` says what holds.
import { execFileSync } from 'node:child_process';
import { existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { LocalizedError, localizedOf } from '../../shared/errors.ts';
import { msg } from '../../shared/messages/index.ts';
import type { SandboxStatus } from '../../shared/sandbox.ts';
import type { Machine } from '../effects/machine.ts';
import { Commands } from './commands.ts';
import { withheldVariables, type Environment } from './environment.ts';
import type { Launcher } from './launcher.ts';
import { linuxLauncher } from './linux.ts';
import { hostNetwork } from './macos/host-network.ts';
import { SandboxNetwork } from './network/sandbox-network.ts';
import { systemProgram } from './network/system-program.ts';
import { outermost } from './open-places.ts';
import { Placeholders } from './placeholders.ts';
import { Planner } from './planner.ts';
import type { Profile, Reach } from './profile.ts';
import { Resolver } from './resolve.ts';
import { StandIns } from './stand-ins.ts';
import { Starter } from './starter.ts';
import { Survey } from './survey.ts';
import { Tickets, type ConfinedCall, type Expected } from './tickets.ts';
import {
  sandboxFolder,
  WrapperChannel,
  wrapperPath,
  writeWrapper,
  type StartRequest,
  type WrapperCall,
} from './wrapper.ts';

export type { ConfinedCall };

export interface SandboxOptions {
  dataFolder: string;
  appRoot: string;
  machine: Machine;
  /** The gate's own variables. */
  environment: Environment;
  launcher?: Launcher;
  network?: SandboxNetwork;
}

/** What a profile comes to on this machine, for a person to read. */
export interface ProfileDescription extends Record<Reach, string[]> {
  /** The gate's own variables that a command would not get. */
  withheld: string[];
}

const RETEST_AFTER_MS = 60_000;

const noLauncher = (why: 'windows' | 'unsupported'): Launcher => ({
  selfTest: () => Promise.resolve({ holds: false, cause: msg(`sandbox.${why}`), cure: msg(`sandbox.${why}.cure`) }),
  launch: () => Promise.reject(new LocalizedError(msg(`sandbox.${why}`))),
});

/** Loaded on first use, since it brings in a large library that Linux does not need. */
function lazyMacosLauncher(folder: string): Launcher {
  const load = async () => (await import('./macos/launcher.ts')).macosLauncher(folder);
  return {
    selfTest: async () => (await load()).selfTest(),
    launch: async (...given) => (await load()).launch(...given),
  };
}

export function launcherFor(folder: string): Launcher {
  if (process.platform === 'darwin') return lazyMacosLauncher(folder);
  if (process.platform === 'linux') return linuxLauncher(folder);
  return noLauncher(process.platform === 'win32' ? 'windows' : 'unsupported');
}

/** The kernel leaves an overlay's work folder without permissions. */
function removeTemporary(folder: string) {
  if (!existsSync(folder)) return;
  execFileSync(systemProgram('chmod'), ['-R', 'u+rwx', folder]);
  rmSync(folder, { recursive: true, force: true });
}

export class Sandbox {
  /** The program through which a client starts a confined command. */
  readonly wrapper: string;
  readonly #options: SandboxOptions;
  readonly #folder: string;
  readonly #launcher: Launcher;
  readonly #network: SandboxNetwork;
  readonly #tickets: Tickets;
  readonly #placeholders: Placeholders;
  readonly #survey: Survey;
  readonly #resolver: Resolver;
  readonly #planner: Planner;
  readonly #starter: Starter;
  readonly #commands: Commands;
  readonly #stoppedAt = new Map<string | undefined, number>();
  #channel?: WrapperChannel;
  #tested?: { status: Promise<SandboxStatus>; failedAt?: number };

  constructor(options: SandboxOptions) {
    const { dataFolder, machine, environment } = options;
    const folder = sandboxFolder(dataFolder);
    this.#options = options;
    this.#folder = folder;
    this.wrapper = wrapperPath(dataFolder);
    this.#launcher = options.launcher ?? launcherFor(folder);
    const createNetwork = process.platform === 'darwin' ? hostNetwork : undefined;
    this.#network = options.network ?? new SandboxNetwork({ environment, createNetwork });
    this.#tickets = new Tickets(join(folder, 'sessions'));
    this.#placeholders = new Placeholders(join(folder, 'placeholders'), machine.disk);
    this.#survey = new Survey(machine.disk);
    const standIns = new StandIns(join(folder, 'temporary'));
    this.#resolver = new Resolver(machine, this.#placeholders, this.#survey, standIns);
    this.#commands = new Commands(
      (request, wrapper) => this.#claim(request, wrapper),
      this.#placeholders,
      () => this.#survey.trim(),
    );
    this.#planner = new Planner(folder, this.#resolver, this.#placeholders.disk);
    this.#starter = new Starter({
      launcher: this.#launcher,
      network: this.#network,
      planner: this.#planner,
      placeholders: this.#placeholders,
      running: () => this.#commands.layouts,
    });
    // Start listening at once if a wrapper exists, since a client from before the restart may call it.
    if (existsSync(this.wrapper)) void this.status();
  }

  /** Whether a self-test has seen the sandbox hold. One that failed is tried again after a minute. */
  status(): Promise<SandboxStatus> {
    const { failedAt = Infinity } = this.#tested ?? {};
    if (this.#tested && performance.now() - failedAt < RETEST_AFTER_MS) return this.#tested.status;
    const tested: { status: Promise<SandboxStatus>; failedAt?: number } = {
      status: this.#test().then((status) => {
        if (!status.holds) tested.failedAt = performance.now();
        return status;
      }),
    };
    this.#tested = tested;
    return tested.status;
  }

  /** Returns the ticket with which the wrapper starts the call, once. */
  issue(call: ConfinedCall): string {
    this.#starter.warm(call);
    // Index a large project early, since that is slow. A failure is reported when the command starts.
    for (const root of outermost(call.profile.roots)) this.#survey.index(root, true).catch(() => undefined);
    return this.#tickets.issue(call);
  }

  /** For a client that cannot carry a ticket: says which call its wrapper will come with. */
  expect(expected: Expected): void {
    this.#tickets.expect(expected);
  }

  /**
   * The program and arguments that run a ticket's command confined. With `isProgram` its input and output are left
   * alone, as a terminal program or an MCP server needs, and refusals of files go unreported.
   */
  commandLine(ticket: string, command: string, isProgram = false): string[] {
    return [this.wrapper, isProgram ? '--program' : '--ticket', ticket, command];
  }

  /** Call before an allowed call runs unconfined, so that what it writes is not taken for a confined command's. */
  beforeUnconfined({ writes, isCommand }: { writes: readonly string[]; isCommand: boolean }): void {
    this.#placeholders.removeBlocking(writes);
    for (const command of this.#commands.all) command.shareWith(writes, isCommand);
  }

  /** Whether one of the session's confined commands started this process. */
  hasStarted(sessionId: string, pid: number): boolean {
    return this.#commands.all.some(({ parts }) => parts.call.sessionId === sessionId && parts.processes.has(pid));
  }

  /** Ends a session's confined processes, and refuses its commands that have not started. */
  stopSession(sessionId: string): void {
    this.#stoppedAt.set(sessionId, performance.now());
    this.#tickets.revoke(sessionId);
    for (const command of this.#commands.all) if (command.parts.call.sessionId === sessionId) command.stop();
  }

  async describe(profile: Profile): Promise<ProfileDescription> {
    const { environment } = this.#options;
    const storage = this.#planner.storageFor({ profile, networkKey: '' }, false);
    const { layout } = await this.#resolver.resolve(profile, { environment, pid: process.pid, reads: [] }, storage);
    const withAccess = (wanted: Reach) =>
      layout.entries
        .filter(({ access, isMissing }) => access === wanted && !isMissing)
        .map(({ path }) => path)
        .sort();
    const withheld = withheldVariables(environment, profile.variables).sort();
    return { write: withAccess('write'), read: withAccess('read'), none: withAccess('none'), withheld };
  }

  async close(): Promise<void> {
    await this.#tested?.status;
    this.#channel?.close();
    await this.#commands.close();
    this.#network.close();
    this.#survey.close();
    removeTemporary(join(this.#folder, 'temporary'));
  }

  async #test(): Promise<SandboxStatus> {
    try {
      if (process.platform !== 'win32') this.#listen();
      return await this.#launcher.selfTest();
    } catch (error) {
      return {
        holds: false,
        cause: msg('sandbox.failed', { detail: localizedOf(error) }),
        cure: msg('sandbox.failed.cure'),
      };
    }
  }

  #listen(): void {
    if (this.#channel) return;
    removeTemporary(join(this.#folder, 'temporary'));
    writeWrapper(this.#options.dataFolder, this.#options.appRoot);
    this.#channel = new WrapperChannel(this.#folder, (id, call, words) => {
      this.#commands.receive(id, call, words).catch(console.error);
    });
  }

  #claim(request: StartRequest, wrapper: WrapperCall) {
    const claim =
      request.mode === 'prefix'
        ? this.#tickets.claimScript(request.script, request.environment)
        : this.#tickets.claim(request.ticket, request.script);
    if (claim === 'outside') return claim;
    if ('refused' in claim) throw new Error(claim.refused);
    const { call, script } = claim;
    const claimedAt = performance.now();
    return async (isRetry: boolean) => {
      const { hasOverlays = false } = await this.status();
      const writes = call.profile.opened.filter(({ access }) => access === 'write').map(({ path }) => path);
      this.beforeUnconfined({ writes, isCommand: false });
      const started = await this.#starter.start(call, script, request, { hasOverlays, wrapper, isRetry });
      const isStopped = (this.#stoppedAt.get(call.sessionId) ?? -1) >= claimedAt;
      return isStopped ? { ...started, args: undefined, lines: ["refuse 'its session was stopped.'"] } : started;
    };
  }
}
