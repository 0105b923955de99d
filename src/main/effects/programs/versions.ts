import { programName } from '../../../shared/commands.ts';
import { parentOf } from '../../../shared/paths.ts';
import type { Argument } from '../argument.ts';
import { realPath } from '../machine.ts';
import { joinPath } from '../paths.ts';
import type { Invocation } from './invocation.ts';
import type { Program } from './program.ts';

/** Tools that can run project code, but print their version before they load any. mocha, pytest and gradle do not. */
const PLAIN_VERSION = new Set(
  `node nodejs npm npx pnpm yarn bun deno tsc eslint prettier biome vite vitest jest python pip pipx uv uvx ruff go gofmt cargo rustc
  rustup make gmake ninja cmake just cc gcc g++ clang clang++ java javac perl ruby php sh bash zsh shellcheck
  timeout time nice nohup env xargs watch`.split(/\s+/),
);

/** The settings by which pnpm and Yarn load a project's JavaScript on every start. An escape could hide one. */
const LOADS_CODE = /pnpmfile|configDependencies|yarn-?path|plugins|\\|!!/i;
const SETTINGS: Partial<Record<string, string[]>> = {
  pnpm: ['pnpm-workspace.yaml', 'package.json', '.npmrc', '.pnpmfile.cjs', '.pnpmfile.mjs'],
  yarn: ['.yarnrc', '.yarnrc.yml'],
};

/** Whether this package manager would run the project's code even for a command that only prints. */
export function loadsProjectCode(call: Invocation): boolean {
  const names = SETTINGS[programName(call.effect.loose.program)];
  if (!names) return false;
  const { disk, isLocal } = call.place.machine;
  if (!isLocal || !call.cwd || call.followsWrite) return true;
  const loadsCode = (name: string, folder: string) => {
    const file = realPath(joinPath(folder, name), disk);
    if (!disk.kind(file)) return false;
    const text = disk.text(file);
    if (name === 'package.json') return /pnpmfile|configDependencies|\\u00[4-7]/.test(text);
    return name.startsWith('.pnpmfile') || text === '' || LOADS_CODE.test(text);
  };
  for (let folder = call.cwd; ; folder = parentOf(folder)) {
    if (names.some((name) => loadsCode(name, folder))) return true;
    if (parentOf(folder) === folder) return false;
  }
}

/** Whether the line is a known program with only `--version` or `--help`, and runs none of the project's code. */
export function onlyPrintsVersion(call: Invocation, argv: Argument[], known: Program): boolean {
  const [program = '', flag, other] = argv.map(({ text }) => text);
  if (!flag || other !== undefined || call.surroundings.stdin) return false;
  // A task runner loads the project's files to list its help.
  const listsTasks = known.nature === 'task' || known.does === 'runs_script';
  if (!['--version', known.versionFlag, listsTasks ? undefined : '--help'].includes(flag)) return false;
  if (known.sensitive ?? known.onceOnly ?? known.opaque) return false;
  const isFixedTool = !(known.runsProjectCode ?? !known.callsService);
  return isFixedTool || (PLAIN_VERSION.has(programName(program)) && !loadsProjectCode(call));
}
