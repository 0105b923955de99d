import { createHash } from 'node:crypto';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT, npm, say } from './system.mjs';

function install(folder, what) {
  const lock = createHash('sha256')
    .update(readFileSync(join(folder, 'package-lock.json')))
    .digest('hex');
  const stamp = join(folder, `node_modules/.installed-${lock}`);
  if (existsSync(stamp)) return;
  say(`Installing ${what}…`);
  npm(['ci', '--ignore-scripts', '--include=dev', '--loglevel=error'], folder);
  writeFileSync(stamp, '');
}

export const ensureDependencies = () => install(ROOT, 'dependencies');

/** The pinned clients are large, so they have a lock file of their own. */
export const ensureAgentClients = () => install(join(ROOT, 'test/agents/clients'), 'the pinned agent clients');

export const ensureProjectTools = () => install(join(ROOT, 'test/agents/tools'), 'pnpm for the sample projects');

export const ensureBenchmarkPeers = () => install(join(ROOT, 'bench/peers'), 'what the benchmark compares against');
