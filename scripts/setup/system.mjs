import { spawnSync } from 'node:child_process';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const ROOT = join(dirname(fileURLToPath(import.meta.url)), '../..');
export const TOOLS = join(ROOT, '.tools');

export const say = (line) => console.error(`[setup] ${line}`);

export const hasDisplay = () =>
  process.platform !== 'linux' || Boolean(process.env.DISPLAY || process.env.WAYLAND_DISPLAY);

export const hasProgram = (name) => !spawnSync(name, ['--version'], { stdio: 'ignore' }).error;

/** Runs a program to its end and returns what it printed; its errors go to the terminal. */
export function run(program, args, options = {}) {
  const { status, error, stdout } = spawnSync(program, args, {
    cwd: ROOT,
    encoding: 'utf8',
    maxBuffer: Infinity,
    stdio: ['ignore', 'pipe', 'inherit'],
    ...options,
  });
  if (status !== 0) throw new Error(`${program} ${args.join(' ')} failed${error ? `: ${error.message}` : '.'}`);
  return stdout;
}

/** npm hands its flags down to scripts, and those of `npm install --global` or `npm pack --dry-run` are not meant for this. */
export const npm = (args, cwd = ROOT) =>
  run('npm', [...args, '--global=false', '--dry-run=false'], { cwd, shell: process.platform === 'win32' });
