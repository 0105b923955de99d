// Builds, then opens the desktop app; with no display, serves the same screens to a browser.
import { spawn } from 'node:child_process';
import { createRequire } from 'node:module';
import { ROOT, hasDisplay, run, say } from './setup/system.mjs';

function launch() {
  const args = process.argv.slice(2);
  if (!hasDisplay()) {
    say('There is no display, so Assent starts as `assent serve`.');
    return [process.execPath, ['out/main/assent.js', 'serve', ...args]];
  }
  // Chromium refuses its sandbox to root.
  const flags = process.getuid?.() === 0 ? ['--no-sandbox'] : [];
  return [createRequire(import.meta.url)('electron'), [...flags, '.', ...args]];
}

run(process.execPath, ['node_modules/electron-vite/bin/electron-vite.js', 'build', '--logLevel', 'warn']);
const child = spawn(...launch(), { cwd: ROOT, stdio: 'inherit' });
for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => child.kill(signal));
child.on('exit', (code) => process.exit(code ?? 1));
