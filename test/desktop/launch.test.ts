import assert from 'node:assert/strict';
import { test } from 'node:test';
import { launchApp } from '../support/desktop.ts';

test('the window reaches the gate over IPC, with no credential and no Node', async (t) => {
  const page = await (await launchApp(t)).mainWindow();
  await page.waitForLoadState();
  assert.equal((await page.evaluate(() => window.assent.request('GET', '/api/permissions/list'))).status, 200);
  assert.equal(await page.evaluate(() => typeof require), 'undefined');
});
