// Prepares one confined command: its plan, its network, and the lines with which the wrapper starts it.
import { existsSync, readFileSync } from 'node:fs';
import { quoteWord, quoteWords } from '../../shared/quoting.ts';
import { realPath } from '../effects/machine.ts';
import { pnpmStoreVariable } from './caches.ts';
import { ConfinedCommand } from './confined-command.ts';
import { withheldVariables } from './environment.ts';
import { HeldPaths } from './held-paths.ts';
import type { Launcher } from './launcher.ts';
import type { Layout } from './layout.ts';
import type { SandboxNetwork } from './network/sandbox-network.ts';
import type { Placeholders } from './placeholders.ts';
import type { Planner } from './planner.ts';
import { Processes } from './processes.ts';
import { signalsFor } from './program-signals.ts';
import type { Resolver } from './resolve.ts';
import type { ConfinedCall, Script } from './tickets.ts';
import type { StartRequest } from './wrapper.ts';

const INFO_FD = 5;
const TIOCSTI_SETTING = '/proc/sys/dev/tty/legacy_tiocsti';

export interface StarterParts {
  launcher: Launcher;
  network: SandboxNetwork;
  resolver: Resolver;
  planner: Planner;
  placeholders: Placeholders;
  /** The layouts of the commands that are running. */
  running(): Layout[];
}

interface Attempt {
  hasOverlays: boolean;
  /** Where bubblewrap writes which process holds the sandbox. */
  infoFile: string;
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

  constructor(parts: StarterParts) {
    this.#parts = parts;
  }

  async start(call: ConfinedCall, script: Script, request: StartRequest, attempt: Attempt): Promise<Started> {
    const { hasOverlays, infoFile } = attempt;
    const { launcher, resolver, planner, placeholders } = this.#parts;
    const { profile, networkKey: key, judge } = call;
    const { environment, pid } = request;
    const { disk } = placeholders;
    const cwd = realPath(request.cwd, disk);
    const start = resolver.startOf(profile, environment, pid, script.reads);
    const { layout, guard, changedSubmodules, cacheMounts: mounts } = await planner.planFor(call, start, hasOverlays);
    // A command's working folder must exist, even if it is closed.
    if (layout.accessAt(cwd) === 'none') layout.folders.push(cwd);
    const { writes } = script;
    if (writes && layout.accessAt(writes) !== 'write' && !disk.kind(writes))
      layout.set({ path: writes, access: 'write', isFolder: false, isMissing: true, isKept: true });

    const processes = new Processes(() => readFileSync(infoFile, 'utf8'));
    const network = profile.network
      ? await this.#parts.network.open({ key, judge, allowedHosts: profile.hosts, mounts, pids: () => processes.all() })
      : undefined;
    const held = new HeldPaths(() => this.#parts.running());
    try {
      // The client's own file is not in the plan, and a placeholder may have been removed while the network started.
      placeholders.make(layout.entries.filter(({ isMissing }) => isMissing));
      const hasTerminal = request.mode === 'program' && canTypeIntoTerminal();
      const signals = signalsFor(request.mode, hasTerminal);
      const options = {
        cwd,
        roots: profile.roots,
        network,
        infoFd: INFO_FD,
        holdOpen: (path: string) => held.hold(path),
        isSwappable:
          attempt.isRetry || request.mode === 'program' ? undefined : (path: string) => held.isSwappable(path),
        hasTerminal,
      };
      const argv = await launcher.argv(
        layout,
        [...signals.before, request.shell, '-c', `exec >&3 2>&4 3>&- 4>&-; ${request.script}`],
        options,
      );
      const withheld = withheldVariables(environment, profile.variables);
      const variables: Record<string, string> = {
        ...network?.env,
        ...pnpmStoreVariable(layout, environment),
        ASSENT_CONFINED: '1',
        // Root has no capabilities inside, and tar would fail at giving files their recorded owners.
        ...(process.getuid?.() === 0 && { TAR_OPTIONS: `--no-same-owner ${environment.TAR_OPTIONS ?? ''}` }),
      };
      const lines = [
        held.line,
        ...signals.lines,
        `unset -v ${quoteWords(withheld)}`,
        `export ${Object.entries(variables)
          .map(([name, value]) => `${name}=${quoteWord(value)}`)
          .join(' ')}`,
        `_confined=(${quoteWords(argv)})`,
      ];
      const parts = { call, layout, cwd, withheld, starter: pid, processes, network, guard, changedSubmodules, disk };
      return { command: new ConfinedCommand(parts), lines, held };
    } catch (error) {
      held.close();
      network?.end();
      throw error;
    }
  }
}
