import { dataFolder } from '../../src/main/store/data-folder.ts';
import { CLI_BUILT, scratchEnvironment, spawnServe } from '../../test/support/cli.ts';
import { command, file, scratchFolder } from '../../test/support/gate.ts';

export const CHECK = '/api/permissions/check';
export const socketOf = ({ env }) => dataFolder(env.ASSENT_HOME).socket;

const SOURCES = ['cart', 'orders', 'auth', 'search'].flatMap((area) =>
  ['index', 'total', 'schema', 'routes', 'model'].map((name) => `src/${area}/${name}.ts`),
);
const sourceOf = (round) => SOURCES[round % SOURCES.length];

/** Registers a repository that is really on the disk, with the default packs and a few rules. Returns its folder. */
export async function addShop(gate) {
  const files = ['.git/HEAD', 'package.json', ...SOURCES].map((path) => [`shop/${path}`, '{}']);
  const root = `${scratchFolder(Object.fromEntries(files))}/shop`;
  await gate.addProject({ root, level: 'run' });
  await gate.addRule('FileAccess', `${root}/private`, 'Denied');
  await gate.addRule('CommandLine', 'git push --force', 'Denied');
  for (const prefix of ['git add', 'git commit'])
    await gate.addRule('CommandLine', prefix, 'Allowed', { coversCurators: true });
  return root;
}

export const LARGE_FILES = 40_000;
const LARGE_FOLDERS = 4000;
const GITIGNORE = ['node_modules', 'dist/', 'coverage/', '*.log', '*.tmp', '.cache', '/build', '**/generated'];

export function largeRepositoryFiles() {
  const files = { '.gitignore': GITIGNORE.join('\n') };
  for (let index = 0; index < LARGE_FILES; index++) {
    const folder = index % LARGE_FOLDERS;
    files[`packages/package-${folder % 80}/src/area-${folder}/module-${index}.ts`] = '';
  }
  return files;
}

/** No two rounds send the same command, so nothing can be answered from a cache. */
export const commandLine = (round) => `git add ${sourceOf(round)} && git commit -m "Fix the total, part ${round}"`;

/** The bodies of checks that are allowed without a question, by round. */
export const checksIn = (cwd) => ({
  file: (round) =>
    JSON.stringify({ ...file(`${cwd}/${sourceOf(round)}`, round % 3 ? 'read' : 'write'), cwd, tool: 'Edit' }),
  command: (round) => JSON.stringify({ ...command(commandLine(round)), cwd, tool: 'Bash' }),
});

/** One in so many is a command, and the rest are files. */
export function mixedChecksIn(cwd, oneIn) {
  const checks = checksIn(cwd);
  return (round) => (round % oneIn ? checks.file(round) : checks.command(round));
}

/** Looks at the bytes, since parsing them would be timed too. */
export function assertAllowed(reply) {
  if (!reply.subarray(0, 20).includes('"result":"Allowed"')) throw new Error(`A check was not allowed: ${reply}`);
}

/** The built `assent serve` in a process of its own, with that repository. */
export async function serveShop(t, { env = scratchEnvironment(), boardKey } = {}) {
  const gate = await spawnServe(t, { env, boardKey, cli: CLI_BUILT });
  return { ...gate, socket: socketOf(gate), root: await addShop(gate) };
}
