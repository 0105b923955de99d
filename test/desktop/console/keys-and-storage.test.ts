import assert from 'node:assert/strict';
import { rmSync } from 'node:fs';
import { test } from 'node:test';
import { CLI_BUILT, spawnServe } from '../../support/cli.ts';
import { MARKUP, assertNoMarkup, driveConsole } from '../../support/console.ts';
import { assertAccessible, launchBrowser, screenshot } from '../../support/desktop.ts';
import { httpClient } from '../../support/gate.ts';

test('keys and storage in a browser', async (t) => {
  const { url, board, consoleUrl, env } = await spawnServe(t, { cli: CLI_BUILT });
  const page = await (await launchBrowser(t)).newPage();
  const { open, look } = driveConsole(page, board);
  await page.goto(consoleUrl);
  await open('/settings');

  await t.test('revoking a key offers to end what it made', async () => {
    const asScript = httpClient(url, (await board('POST', '/api/keys', { name: 'Script' })).key);
    const child = await asScript('POST', '/api/keys', { name: MARKUP });
    await asScript('POST', '/api/beings', { name: 'Builder', isCurator: false });
    await page.getByRole('button', { name: 'Revoke Script' }).click();
    const dialog = page.getByRole('dialog');
    await dialog.getByText('Builder · First key').waitFor();
    await assertNoMarkup(page);
    await dialog.getByText('End these too').click();
    await screenshot('revoke-key', page);
    await assertAccessible(page);
    await dialog.getByRole('button', { name: 'Revoke' }).click();
    await dialog.waitFor({ state: 'detached' });
    assert.equal((await httpClient(url, child.key).raw('GET', '/api/keys')).status, 401);
  });

  await t.test('a large log is pointed out until that is dismissed', async () => {
    const json = { bytes: 1.2e9, sizeWarning: { id: 'error.system.largeLog', values: { size: '1.2' } } };
    await page.route('**/api/storage*', (route) => route.fulfill({ json }));
    await look();
    const warning = page.getByText('takes 1.2 GB');
    await warning.waitFor();
    await page.getByRole('button', { name: 'Close' }).click();
    await warning.waitFor({ state: 'detached' });
    await page.unrouteAll();
  });

  await t.test('a deleted data folder is announced with the way out', async () => {
    await look({ theme: 'dark', language: 'zh-CN' });
    rmSync(env.ASSENT_HOME, { recursive: true });
    await page.getByText(/assent restore .*-rescued\.db/).waitFor();
    await screenshot('database-lost', page);
  });
});
