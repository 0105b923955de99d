// Takes docs/images/approval.png from the real app.
// Usage: npm run build && scripts/virtual-desktop node scripts/picture-dialog.ts
import { join } from 'node:path';
import { armed, dialogShowing, launchWithAgent } from '../test/support/dialog.ts';
import { ROOT, command } from '../test/support/gate.ts';

const cleanups = [];
const desktop = await launchWithAgent(
  { after: (cleanup) => cleanups.push(cleanup) },
  { settings: { timeoutSeconds: 60, theme: 'light' }, args: ['--hidden', '--force-device-scale-factor=1.5'] },
);

const staging = desktop.ask('git add -A');
await desktop.answer((await desktop.waiting())[0], { result: 'Allowed', remember: '24h' });
await staging;
await desktop.addRule('CommandLine', 'git commit', 'Allowed', { coversCurators: true, description: 'Commits in shop' });

const line = 'git add -A && git commit -m "Fix total" && git push origin main';
desktop.ask({ ...command(line), description: 'Commit and push the fix to the cart total' });
const page = await dialogShowing(desktop, line);
await page.getByLabel('Remember', { exact: true }).selectOption('1h');
await armed(page);
await page.screenshot({ path: join(ROOT, 'docs/images/approval.png'), animations: 'disabled' });
for (const cleanup of cleanups) await cleanup();
