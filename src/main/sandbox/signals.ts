// Clients and terminals signal a whole process group. bubblewrap would die of a signal that the command handles.
import { spawnSync } from 'node:child_process';
import { systemProgram } from './network/system-program.ts';
import type { Processes } from './processes.ts';

const SIGNALS = ['INT', 'QUIT', 'TERM', 'HUP'];
/** How long the wrapper's witness has to report that a signal went to the whole group. */
const WITNESS_MS = 200;
const START_MS = 50;

/** The `lines` with which the wrapper has bubblewrap ignore these signals, and the words `before` the command that restore them. */
export interface SignalShield {
  lines: string[];
  before: string[];
}

export function signalShield(): SignalShield {
  if (process.platform !== 'linux') return { lines: [], before: [] };
  const [env, restore] = [systemProgram('env'), `--default-signal=${SIGNALS.join(',')}`];
  // A shell cannot restore a signal that was ignored when it started, and neither can an old `env`.
  if (spawnSync(env, [restore, env], { env: {}, stdio: 'ignore' }).status !== 0) return { lines: [], before: [] };
  return { lines: [`_ignored=(${SIGNALS.join(' ')})`], before: [env, restore] };
}

/** Passes on the signals that reached only the wrapper, so that the command gets each one once. */
export class SignalRelay {
  readonly #processes: Processes;
  readonly #sharesGroup: boolean;
  readonly #startedAt = performance.now();
  readonly #witnessedAt = new Map<string, number>();

  constructor(processes: Processes, sharesGroup: boolean) {
    this.#processes = processes;
    this.#sharesGroup = sharesGroup;
  }

  /** Another process of the wrapper's group has had this signal. While the sandbox starts, the command has missed it. */
  witnessed(name: string): void {
    const now = performance.now();
    const hasStarted = now - this.#startedAt > START_MS && this.#processes.all().length > 0;
    if (this.#sharesGroup && hasStarted && SIGNALS.includes(name)) this.#witnessedAt.set(name, now);
  }

  received(name: string): void {
    if (!SIGNALS.includes(name)) return;
    const since = performance.now() - WITNESS_MS;
    setTimeout(() => {
      if ((this.#witnessedAt.get(name) ?? -Infinity) < since) this.#processes.signal(`SIG${name}` as NodeJS.Signals);
    }, WITNESS_MS).unref();
  }
}
