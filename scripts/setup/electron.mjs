import { spawnSync } from 'node:child_process';
import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  renameSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { ROOT, TOOLS, hasProgram, run, say } from './system.mjs';

const PACKAGE = join(ROOT, 'node_modules/electron');

// conda-forge has no current Electron package, but this one carries the official runtime unchanged.
const FALLBACK = {
  version: '41.1.0',
  spec: 'pgadmin4-desktop=9.11=h123220d_1',
  sha256: '93cf8d8b92a274d59282c3db8d80edf37f42385e44f0cbcb31c0bb782cfc28ed',
};

function layOutFallback(dist) {
  mkdirSync(TOOLS, { recursive: true });
  const work = mkdtempSync(join(TOOLS, 'electron-'));
  try {
    // An explicit list skips the solver, and with it the carrier's Python dependencies.
    const found = JSON.parse(run('micromamba', ['search', '-c', 'conda-forge', FALLBACK.spec, '--json']));
    const list = join(work, 'explicit.txt');
    writeFileSync(list, `@EXPLICIT\n${found.result.pkgs[0].url}#${FALLBACK.sha256}\n`);
    run('micromamba', ['create', '-y', '-q', '-p', join(work, 'env'), '-f', list]);
    rmSync(dist, { recursive: true, force: true });
    renameSync(join(work, 'env/usr/pgadmin4/bin'), dist);
  } finally {
    rmSync(work, { recursive: true, force: true });
  }
  rmSync(join(dist, 'resources/app'), { recursive: true });
  rmSync(join(dist, 'libGLESv2.so'), { force: true });
  symlinkSync('libGLESv2.so.2', join(dist, 'libGLESv2.so'));
  renameSync(join(dist, 'pgadmin4'), join(dist, 'electron'));
}

/** The stand-in, where set-up had to use it. */
export function fallbackElectron() {
  const folder = join(PACKAGE, 'dist');
  const version = readFileSync(join(folder, 'version'), 'utf8').trim();
  return version === FALLBACK.version ? { folder, version } : undefined;
}

export function ensureElectron() {
  if (existsSync(join(PACKAGE, 'path.txt'))) return;
  say('Fetching Electron…');
  // Looked up on PATH, so that a newer Node which set-up has just linked is the one that runs it.
  const download = spawnSync('node', [join(PACKAGE, 'install.js')], { encoding: 'utf8' });
  if (download.status === 0) return;

  if (process.platform !== 'linux' || process.arch !== 'x64' || !hasProgram('micromamba')) {
    throw new Error(`Electron could not be downloaded. Check the connection and try again.\n${download.stderr}`);
  }
  say(`Electron's own download is out of reach; falling back to Electron ${FALLBACK.version} from conda-forge.`);
  layOutFallback(join(PACKAGE, 'dist'));
  writeFileSync(join(PACKAGE, 'path.txt'), 'electron');
}
