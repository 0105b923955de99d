// Prepares one confined command: its plan, its network, and the lines with which the wrapper starts it.
import { existsSync, readFileSync } from 'node:fs';
import { realPath } from '../effects/machine.ts';
import { ConfinedCommand } from './confined-command.ts';
import { withheldVariables } from './environment.ts';
import { Guesses, type Guess } from './guesses.ts';
import { HeldPaths } from './held-paths.ts';
import { argvLine, variableLines } from './launch-code.ts';
import type { Launcher } from './launcher.ts';
import type { Layout } from './layout.ts';
import type { SandboxNetwork } from './network/sandbox-network.ts';
import { randomId } from './network/session-network.ts';
import type { Placeholders } from './placeholders.ts';
import type { Planner } from './planner.ts';
import { Processes } from './processes.ts';
import { signalsFor } from './program-signals.ts';
import type { ConfinedCall, Script } from './tickets.ts';
import type { StartRequest, WrapperCall } from './wrapper.ts';

const INFO_FD = 5;
const TIOCSTI_SETTING = '/proc/sys/dev/tty/legacy_tiocsti';

export interface StarterParts {
  launcher: Launcher;
  network: SandboxNetwork;
  planner: Planner;
  placeholders: Placeholders;
  /** The layouts of the commands that are running. */
  running(): Layout[];
}

interface Attempt {
  hasOverlays: boolean;
  wrapper: WrapperCall;
  isRetry: boolean;
}

export interface Started {
  command: ConfinedCommand;
  lines: string[];
  held: HeldPaths;
}

/** Old kernels let a program type into its terminal. */
const canTypeIntoTerminal = () => !existsSync(TIOCSTI_SETTING) || readFileSync(TIOCSTI_SETTING, 'utf8').trim() !== '0';

export class Starter {
  readonly #parts: StarterParts;
  readonly #guesses: Guesses;
  /** The cache overlays of each project, as its latest command had them. */
  readonly #mounts = new Map<string, string[]>();

  constructor(parts: StarterParts) {
    this.#parts = parts;
    this.#guesses = new Guesses(parts.placeholders.disk);
  }

  /** Starts the session's network ahead of the command, once it is known which caches that must hold. */
  warm({ networkKey, profile }: ConfinedCall): void {
    const mounts = this.#mounts.get(networkKey);
    if (mounts && profile.network) this.#parts.network.prepare(networkKey, mounts);
  }

  async start(call: ConfinedCall, script: Script, request: StartRequest, attempt: Attempt): Promise<Started> {
    const { hasOverlays, wrapper, isRetry } = attempt;
    const { launcher, planner, placeholders } = this.#parts;
    const { profile, networkKey: key, judge } = call;
    const { environment, pid, mode } = request;
    const { disk } = placeholders;
    const held = new HeldPaths(() => this.#parts.running());
    const guess = isRetry ? undefined : this.#sendGuess(call, request, wrapper, held);
    const { generation } = placeholders;

    const cwd = realPath(request.cwd, disk);
    const start = { environment, pid, reads: script.reads, writes: script.writes };
    const { layout, cacheMounts: mounts, ...watches } = await planner.plan(call, start, cwd, hasOverlays);
    this.#mounts.set(key, mounts);
    let isGuessRight = false;
    const processes = new Processes(() => readFileSync(wrapper.file(isGuessRight ? 'guess-info' : 'info'), 'utf8'));
    const [id, pids] = [guess?.id ?? randomId(), () => processes.all()];
    const network = profile.network
      ? await this.#parts.network.open({ key, id, judge, allowedHosts: profile.hosts, mounts, pids })
      : undefined;
    try {
      const missing = layout.entries.filter(({ isMissing }) => isMissing);
      placeholders.make(missing);
      const hasTerminal = mode === 'program' && canTypeIntoTerminal();
      const signals = signalsFor(mode, hasTerminal);
      const command = [...signals.before, request.shell, '-c', `exec >&3 2>&4 3>&- 4>&-; ${request.script}`];
      const argv = await launcher.argv(layout, command, {
        cwd,
        roots: profile.roots,
        network,
        infoFd: INFO_FD,
        holdOpen: (path) => held.hold(path),
        isSwappable: isRetry || mode === 'program' ? undefined : (path) => held.isSwappable(path),
        hasTerminal,
      });
      const withheld = withheldVariables(environment, profile.variables);
      const setup = [held.line, ...signals.lines, ...variableLines(layout, environment, withheld, network?.env)];
      const code = [...setup, argvLine(argv.slice(0, -command.length))].join('\n');
      isGuessRight = code === guess?.code && placeholders.generation === generation;
      // Only a start from a view is remembered, since a guess must not bind a path before the gate has checked it.
      if (held.bindsOnly(missing)) this.#guesses.remember(call, request, { id, code, placeholders: missing });
      const parts = { call, layout, cwd, withheld, starter: pid, processes, network, disk, ...watches };
      const lines = isGuessRight ? ['_is_guess_right=1'] : [...setup, argvLine(argv)];
      return { command: new ConfinedCommand(parts), lines, held };
    } catch (error) {
      held.close();
      network?.end();
      throw error;
    }
  }

  /** Has the wrapper begin a sandbox as for the last such call, unless running code could swap what that would mount. */
  #sendGuess(call: ConfinedCall, request: StartRequest, wrapper: WrapperCall, held: HeldPaths): Guess | undefined {
    const guess = this.#guesses.take(call, request);
    if (!guess || guess.placeholders.some(({ path }) => held.isSwappable(path))) return undefined;
    this.#parts.placeholders.make(guess.placeholders);
    wrapper.answer('guess', [guess.code]);
    return guess;
  }
}
