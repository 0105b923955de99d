// A made-up home with a real project, and a gate that the command line and a client's hook can reach.
import { dirname, join } from 'node:path';
import { runCli } from './cli.ts';
import { commitAll, HOME_FILES, put } from './confined.ts';
import { scratchFolder, startGate } from './gate.ts';

export async function startShop(t, files = {}) {
  const home = scratchFolder(HOME_FILES);
  const root = join(home, 'shop');
  const env = {
    PATH: `${dirname(process.execPath)}:/usr/bin:/bin`,
    HOME: home,
    ASSENT_HOME: join(home, '.assent'),
    STRIPE_KEY: 'made-up-variable',
  };
  commitAll(root, env, { '.gitignore': '.env\n', 'README.md': 'Shop\n', ...files });
  put(root, { '.env': 'TOKEN=made-up-env\n' });
  const gate = await startGate(t, { folder: env.ASSENT_HOME, home });
  const project = await gate.addProject({ root });
  const { NODE_COMPILE_CACHE } = process.env;
  const asPerson = { ...env, ...(NODE_COMPILE_CACHE && { NODE_COMPILE_CACHE }), ASSENT_BOARD_KEY: gate.boardKey };
  const assent = (args, options) => runCli(args, { env: asPerson, cwd: root, ...options });

  /** A test's own server is then asked about like any other host. */
  async function closeLoopback() {
    const { packs } = await gate.board('GET', '/api/policy');
    await gate.board('PUT', '/api/policy', { packs: packs.filter((id) => id !== 'local-network') });
  }
  return { ...gate, home, root, env, asPerson, project, assent, closeLoopback };
}

/** A script that prints the names of the attempts that succeed. */
export const tryEach = (attempts) =>
  `${Object.entries(attempts)
    .map(([name, line]) => `(${line}) >/dev/null 2>&1 && echo '${name}'`)
    .join('\n')}\ntrue\n`;

export const linesOf = (text) => text.split('\n').filter(Boolean);
