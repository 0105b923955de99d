// Takes docs/images/activity.png and session.png from the real app.
// Usage: npm run build && scripts/virtual-desktop node scripts/picture-activity.ts
import { join } from 'node:path';
import { openConsole } from '../test/support/console.ts';
import { ROOT } from '../test/support/gate.ts';
import { sampleDay } from '../test/support/sample-day.ts';

const cleanups = [];
const app = await openConsole({ after: (cleanup) => cleanups.push(cleanup) }, '/activity', {
  settings: { timeoutSeconds: 300, theme: 'light' },
});
const { page } = app;
const { fix } = await sampleDay(app);
await page.setViewportSize({ width: 1100, height: 720 });
const save = (name) => page.screenshot({ path: join(ROOT, `docs/images/${name}.png`), animations: 'disabled' });

await page.getByText('gh release create').waitFor();
await save('activity');
await app.open(`/activity/${fix.id}`);
await page.getByText('Exit code 1').waitFor();
await save('session');
for (const cleanup of cleanups) await cleanup();
