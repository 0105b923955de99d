import { spawnSync } from 'node:child_process';
import { statSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from './system.mjs';

const HELPER = join(ROOT, 'node_modules/electron/dist/chrome-sandbox');
const SETUID = 0o4000;

/** Chromium's sandbox needs user namespaces, which Ubuntu withholds from 24.04, or else a helper that runs as root. */
export function assertSandboxCanStart() {
  if (process.platform !== 'linux' || process.getuid() === 0) return;
  const { uid, mode } = statSync(HELPER);
  if ((uid === 0 && mode & SETUID) || !spawnSync('unshare', ['--map-root-user', 'true']).status) return;
  const helper = `'${HELPER.replaceAll("'", "'\\''")}'`;
  throw new Error(
    "this system lets Chromium's sandbox start only through its helper. Run this, then try again:\n\n" +
      `  sudo chown root ${helper} && sudo chmod 4755 ${helper}\n\n` +
      'Without sudo, "DISPLAY= WAYLAND_DISPLAY= npm start" serves the same screens to a browser.',
  );
}
