// One confined command, from its start until its last process has gone.
import { english } from '../../shared/messages/index.ts';
import { baseName } from '../../shared/paths.ts';
import type { Disk } from '../effects/machine.ts';
import { HOW_TO_ASK, SCOPE_LIMIT } from './asking.ts';
import type { Guard, Maker } from './guard.ts';
import type { Layout } from './layout.ts';
import { directConnectionNotes } from './network/notes.ts';
import type { CommandNetwork } from './network/sandbox-network.ts';
import { hostIdNotes } from './own-jobs.ts';
import { isAlive, type Processes } from './processes.ts';
import { refusalsIn, unreachedHosts, type Refusal } from './refusals.ts';
import type { ConfinedCall, Outcome } from './tickets.ts';

/** After this time, a new file may be the person's, and an unconfined command is assumed to have ended. */
const OWN_WORK_MS = 2 * 60_000;

export interface CommandParts {
  call: ConfinedCall;
  layout: Layout;
  cwd: string;
  withheld: readonly string[];
  /** The process that starts it, and waits for it. */
  starter: number;
  processes: Processes;
  network?: CommandNetwork;
  guard: Guard;
  /** The submodules of the command's repositories, if they may have changed. */
  changedSubmodules(): Promise<string[]>;
  disk: Disk;
}

export class ConfinedCommand {
  readonly parts: CommandParts;
  readonly #startedAt = performance.now();
  #sharedAt = -Infinity;
  /** The processes' activity before the last review. */
  #reviewedAt?: string;
  #isStopped = false;
  #ended?: Promise<string[]>;
  #outcome?: Outcome;

  constructor(parts: CommandParts) {
    this.parts = parts;
  }

  get hasEnded(): boolean {
    return this.#ended !== undefined;
  }

  /** Another call is about to run unconfined, so not every new file is this command's. */
  shareWith(writes: readonly string[], isCommand: boolean): void {
    this.parts.guard.allow(writes);
    if (isCommand) this.#sharedAt = performance.now();
  }

  stop(): void {
    this.#isStopped = true;
    this.parts.processes.signal('SIGKILL');
  }

  /** The foreground command has exited. Returns what to tell the model. */
  end(status?: number, output = ''): Promise<string[]> {
    return (this.#ended ??= this.#end(status, output));
  }

  /** Tells the call how it ended, once. */
  report(): void {
    if (this.#outcome) void this.parts.call.onEnd?.(this.#outcome);
    this.#outcome = undefined;
  }

  /** Call it every second. Resolves to whether any of the command's processes is still running. */
  async check(): Promise<boolean> {
    const { processes, starter, call } = this.parts;
    if (this.#isStopped || call.mayRun?.() === false) this.stop();
    if (!this.hasEnded && !isAlive(starter)) await this.end();
    this.report();
    const lasts = !this.hasEnded || processes.exist();
    if (this.hasEnded || !this.#isOwnWork()) await this.review(false);
    return lasts;
  }

  /** Kills the command if its review fails, since it could otherwise create control files unnoticed. */
  async review(isOwnWork: boolean): Promise<Refusal[]> {
    const { guard, call, processes } = this.parts;
    const [before, now] = [this.#reviewedAt, processes.activity()];
    const maker = (): Maker => {
      if (isOwnWork) return 'command';
      if (before !== undefined && before === processes.activity()) return 'other';
      return this.#isShared() ? 'shared' : 'unknown';
    };
    const attempt = async () => guard.review(maker, await this.parts.changedSubmodules());
    const refusals = await attempt().catch(() => {
      this.stop();
      return attempt();
    });
    this.#reviewedAt = now;
    for (const refusal of refusals) call.onRefusal(refusal);
    return refusals;
  }

  #isShared(): boolean {
    return performance.now() - this.#sharedAt < OWN_WORK_MS;
  }

  #isOwnWork(): boolean {
    return !this.#isShared() && performance.now() - this.#startedAt < OWN_WORK_MS;
  }

  async #end(status: number | undefined, output: string): Promise<string[]> {
    const { call, layout, cwd, withheld, network, processes, disk } = this.parts;
    const connections = [...(network?.end() ?? []), ...directConnectionNotes(status === 0 ? '' : output, network)];
    const { command, named = [], profile } = call;
    const outcome = { command, output, status: status ?? 1, cwd, home: profile.home, withheld, named };
    const refused = refusalsIn(outcome, layout, disk);
    for (const refusal of [...refused, ...(network ? [] : unreachedHosts(output))]) call.onRefusal(refusal);
    const refusals = [...refused, ...(await this.review(this.#isOwnWork()))];
    this.#outcome = { status, leftProcesses: processes.exist() };

    const notes = refusals.map(({ message }) => english(message));
    // Many programs ignore a `.env` that they cannot read, and fail later on a missing setting.
    const hidden = layout.entries.find(({ path, access }) => access === 'none' && path === `${cwd}/.env`);
    if (hidden && status !== 0 && notes.length === 0 && /\b(env(ironment)?|[A-Z]+_[A-Z_]+)\b/.test(output))
      notes.push(`The sandbox hides ${baseName(hidden.path)} from commands.`);
    return [
      ...notes,
      ...(notes.length > 0 ? [profile.isScoped ? `${HOW_TO_ASK} ${SCOPE_LIMIT}` : HOW_TO_ASK] : []),
      ...connections,
      ...hostIdNotes(command, () => processes.all()),
    ];
  }
}
