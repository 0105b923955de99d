// Prepares one confined command: its layout, its network, and the lines with which the wrapper starts it.
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { isWithin } from '../../shared/paths.ts';
import { quoteWord, quoteWords } from '../../shared/quoting.ts';
import { gitFolders } from '../effects/git-includes.ts';
import { realPath } from '../effects/machine.ts';
import { pnpmStoreVariable, shortHash, type CacheStorage } from './caches.ts';
import { ConfinedCommand } from './confined-command.ts';
import { withheldVariables } from './environment.ts';
import { Guard } from './guard.ts';
import { HeldPaths } from './held-paths.ts';
import type { Launcher } from './launcher.ts';
import type { Layout } from './layout.ts';
import type { SandboxNetwork } from './network/sandbox-network.ts';
import type { Placeholders } from './placeholders.ts';
import { Processes } from './processes.ts';
import { signalsFor } from './program-signals.ts';
import { submodulesOf } from './repositories.ts';
import type { Resolver } from './resolve.ts';
import type { ConfinedCall, Script } from './tickets.ts';
import type { StartRequest } from './wrapper.ts';

/** bubblewrap takes 9,000 arguments. */
const MOST_ENTRIES = 2000;
const INFO_FD = 5;
const TIOCSTI_SETTING = '/proc/sys/dev/tty/legacy_tiocsti';

export interface StarterParts {
  folder: string;
  launcher: Launcher;
  network: SandboxNetwork;
  resolver: Resolver;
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
  /** The cache overlays of each project, as its latest command had them. */
  readonly #mounts = new Map<string, string[]>();

  constructor(parts: StarterParts) {
    this.#parts = parts;
  }

  /** Starts the session's network ahead of the command, once it is known which caches that must hold. */
  warm({ networkKey, profile }: ConfinedCall): void {
    const mounts = this.#mounts.get(networkKey);
    if (mounts && profile.network) this.#parts.network.prepare(networkKey, mounts);
  }

  storageFor(
    { profile, networkKey }: Pick<ConfinedCall, 'profile' | 'networkKey'>,
    hasOverlays: boolean,
  ): CacheStorage {
    const { folder } = this.#parts;
    const work = profile.network ? join(folder, 'temporary', shortHash(networkKey)) : undefined;
    return { folder: join(folder, 'caches', shortHash(profile.cacheKey)), hasOverlays, work };
  }

  async start(call: ConfinedCall, script: Script, request: StartRequest, attempt: Attempt): Promise<Started> {
    const { hasOverlays, infoFile } = attempt;
    const { folder, launcher, resolver, placeholders } = this.#parts;
    const { profile, networkKey: key, judge } = call;
    const { environment, pid } = request;
    const { disk } = placeholders;
    const cwd = realPath(request.cwd, disk);
    const start = { environment, pid, reads: script.reads, writes: script.writes };
    const resolved = await resolver.resolve(profile, start, this.storageFor(call, hasOverlays));
    const { layout, indexes, cacheMounts: mounts } = resolved;
    if (profile.writesPackages) await resolver.unshareFiles(resolved);
    if (layout.entries.length > MOST_ENTRIES)
      throw new Error(`it would have to protect more than ${MOST_ENTRIES} files. Ask to run it outside the sandbox.`);
    // A command's working folder must exist, even if it is closed.
    if (layout.accessAt(cwd) === 'none') layout.folders.push(cwd);

    // A project in a writable folder, such as /tmp, has no entry of its own.
    const writable = indexes.filter(
      ({ root }) =>
        layout.accessAt(root) === 'write' ||
        layout.entries.some(({ path, access }) => access === 'write' && isWithin(path, root)),
    );
    const guard = new Guard(layout, writable, disk, join(folder, 'set-aside'));
    this.#mounts.set(key, mounts);
    const processes = new Processes(() => readFileSync(infoFile, 'utf8'));
    const network = profile.network
      ? await this.#parts.network.open({ key, judge, allowedHosts: profile.hosts, mounts, pids: () => processes.all() })
      : undefined;
    const held = new HeldPaths(() => this.#parts.running());
    try {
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
      const changedSubmodules = this.#submoduleWatch(profile.roots);
      const parts = { call, layout, cwd, withheld, starter: pid, processes, network, guard, changedSubmodules, disk };
      return { command: new ConfinedCommand(parts), lines, held };
    } catch (error) {
      held.close();
      network?.end();
      throw error;
    }
  }

  /** Asks git only about a repository whose index has changed since the command began. */
  #submoduleWatch(roots: readonly string[]): () => Promise<string[]> {
    const { disk } = this.#parts.placeholders;
    const repositories = roots.map((root) => {
      const index = join(gitFolders(root, disk).own, 'index');
      return { root, index, changedAt: disk.stats(index)?.ctimeMs, submodules: [] as string[] };
    });
    return async () => {
      for (const repository of repositories) {
        const changedAt = disk.stats(repository.index)?.ctimeMs;
        if (changedAt === repository.changedAt) continue;
        Object.assign(repository, { changedAt, submodules: await submodulesOf(repository.root) });
      }
      return repositories.flatMap(({ submodules }) => submodules);
    };
  }
}
