// Takes docs/images/approval.png from the real app.
// Usage: npm run build && scripts/virtual-desktop node scripts/picture-dialog.ts
import { join } from 'node:path';
import { confinedShell } from '../test/support/confined-shell.ts';
import { HOME_FILES, commitAll } from '../test/support/confined.ts';
import { desktopEnvironment, launchApp } from '../test/support/desktop.ts';
import { armed, dialogShowing } from '../test/support/dialog.ts';
import { ROOT, scratchFolder } from '../test/support/gate.ts';

const home = scratchFolder(HOME_FILES);
const [cwd, env] = [join(home, 'shop'), desktopEnvironment({ HOME: home })];
commitAll(cwd, env, { 'cart.ts': '' });

const cleanups = [];
const desktop = await launchApp(
  { after: (cleanup) => cleanups.push(cleanup) },
  { env, settings: { timeoutSeconds: 60, theme: 'light' }, args: ['--hidden', '--force-device-scale-factor=1.5'] },
);
await desktop.addProject({ root: cwd });
const shell = await confinedShell(desktop, { cwd, env });

const line = 'git push origin main';
shell.allow(line).catch(() => undefined);
const page = await dialogShowing(desktop, line);
await armed(page);
await page.screenshot({ path: join(ROOT, 'docs/images/approval.png'), animations: 'disabled' });
for (const cleanup of cleanups) await cleanup();
