import assert from 'node:assert/strict';
import { test } from 'node:test';
import { driveConsole } from '../../support/console.ts';
import { launchBrowser } from '../../support/desktop.ts';
import { command, startGate } from '../../support/gate.ts';

test('screens follow live events', { timeout: 120_000 }, async (t) => {
  const { url, boardKey, board, addAgent, addProject } = await startGate(t);
  await board('PUT', '/api/settings', { firstRunDone: true });
  const agent = await addAgent({ isCurator: false });
  const page = await (await launchBrowser(t)).newPage();
  await page.addInitScript((key) => globalThis.localStorage.setItem('assent-key', key), boardKey);
  await page.goto(url);
  const { open } = driveConsole(page, board);

  await t.test('a change during a fetch is not lost, and old data stays meanwhile', async () => {
    await addProject({ name: 'first', root: '/home/dev/first' });
    await open('/projects');
    await page.getByText('/home/dev/first').waitFor();
    const [fetched, released] = [Promise.withResolvers(), Promise.withResolvers()];
    async function holdReply(route) {
      const response = await route.fetch();
      fetched.resolve();
      await released.promise;
      await route.fulfill({ response });
    }
    await page.route('**/api/projects*', holdReply, { times: 1 });
    await addProject({ name: 'second', root: '/home/dev/second' });
    await fetched.promise;
    await addProject({ name: 'third', root: '/home/dev/third' });
    assert.ok(await page.getByText('/home/dev/first').isVisible());
    released.resolve();
    await page.getByText('/home/dev/third').waitFor();
  });

  await t.test('audit events do not repeat a refused call', async () => {
    let refusals = 0;
    await page.route('**/api/audit/offers*', (route) => {
      refusals += 1;
      return route.fulfill({ status: 403, json: { error: { code: 'forbidden', message: 'No.' } } });
    });
    await Promise.all([page.waitForResponse('**/api/audit/offers*'), open('/audit')]);
    const counts = [];
    for (const program of ['alpha', 'beta', 'gamma']) {
      await agent.check(command(program));
      await page.locator('.entry', { hasText: program }).waitFor();
      counts.push(refusals);
    }
    assert.equal(new Set(counts).size, 1);
  });
});
