// Prepares one confined command: its plan, its network, and the lines with which the wrapper starts it.
import { existsSync, readFileSync } from 'node:fs';
import { realPath } from '../effects/machine.ts';
import { ConfinedCommand } from './confined-command.ts';
import { withheldVariables } from './environment.ts';
import { Guesses } from './guesses.ts';
import { HeldPaths } from './held-paths.ts';
import { argvLine, variableLines } from './launch-code.ts';
import type { Launcher } from './launcher.ts';
import type { Layout } from './layout.ts';
import type { SandboxNetwork } from './network/sandbox-network.ts';
import { randomId } from './network/session-network.ts';
import type { Placeholders } from './placeholders.ts';
import type { Planner } from './planner.ts';
import { Processes } from './processes.ts';
import { SignalRelay, signalShield, type SignalShield } from './signals.ts';
import type { ConfinedCall, Script } from './tickets.ts';
import { fitsPipe, INFO_FD, type StartRequest, type WrapperCall } from './wrapper.ts';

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
  /** For the bubblewrap that a right guess has started. */
  args?: string[];
  held: HeldPaths;
  signals: SignalRelay;
}

/** Old kernels let a program type into its terminal. */
const canTypeIntoTerminal = () => !existsSync(TIOCSTI_SETTING) || readFileSync(TIOCSTI_SETTING, 'utf8').trim() !== '0';

export class Starter {
  readonly #parts: StarterParts;
  readonly #guesses = new Guesses();
  /** The cache overlays of each project, as its latest command had them. */
  readonly #mounts = new Map<string, string[]>();
  #shield?: SignalShield;

  constructor(parts: StarterParts) {
    this.#parts = parts;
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
    const isPlainStart = !isRetry && mode !== 'program';
    const guess = isPlainStart ? this.#guesses.take(call, request) : undefined;
    if (guess) wrapper.answer('guess', [guess.code]);

    const cwd = realPath(request.cwd, disk);
    const start = { environment, pid, reads: script.reads, writes: script.writes };
    const { layout, cacheMounts: mounts, ...watches } = await planner.plan(call, start, cwd, hasOverlays);
    this.#mounts.set(key, mounts);
    const processes = new Processes(() => readFileSync(wrapper.file('info'), 'utf8'));
    const [id, pids] = [guess?.id ?? randomId(), () => processes.all()];
    const network = profile.network
      ? await this.#parts.network.open({ key, id, judge, allowedHosts: profile.hosts, mounts, pids })
      : undefined;
    try {
      placeholders.make(layout.entries.filter(({ isMissing }) => isMissing));
      const hasTerminal = mode === 'program' && canTypeIntoTerminal();
      const shield = (this.#shield ??= signalShield());
      const command = [...shield.before, request.shell, '-c', `exec >&3 2>&4 3>&- 4>&-; ${request.script}`];
      const { argv, waiting } = await launcher.launch(layout, command, {
        cwd,
        roots: profile.roots,
        network,
        infoFd: INFO_FD,
        holdOpen: (path) => held.hold(path),
        isSwappable: isPlainStart ? (path) => held.isSwappable(path) : undefined,
        hasTerminal,
      });
      const withheld = withheldVariables(environment, profile.variables);
      const setup = [held.line, ...shield.lines, ...variableLines(layout, environment, withheld, network?.env)];
      const parts = { call, layout, cwd, withheld, starter: pid, processes, network, disk, ...watches };
      const signals = new SignalRelay(processes, !hasTerminal);
      const started = { command: new ConfinedCommand(parts), held, signals };
      if (waiting && held.isEmpty && fitsPipe(waiting.args)) {
        const code = [...setup, argvLine([...waiting.argv, ...shield.before])].join('\n');
        this.#guesses.remember(call, request, { id, code, isCurrent: waiting.isCurrent });
        if (code === guess?.code) return { ...started, lines: ['_is_guess_right=1'], args: waiting.args };
      }
      return { ...started, lines: [...setup, argvLine(argv)] };
    } catch (error) {
      held.close();
      network?.end();
      throw error;
    }
  }
}
