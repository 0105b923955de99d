import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertNoMarkup, MARKUP, openConsole } from '../../support/console.ts';
import { button } from '../../support/dialog.ts';
import { until } from '../../support/gate.ts';
import { assertHookResults } from '../../support/hook-results.ts';

test('block lists and wildcards on the screens', async (t) => {
  const ui = await openConsole(t, '/policy');
  const { page, board, open, review } = ui;
  await ui.addProject();
  const agent = await ui.addAgent();
  const expect = (...call) => assertHookResults(ui, agent, 'claude-code', [call]);

  await t.test('a list is loaded, denies its hosts, and is removed', async () => {
    await page.getByRole('tab', { name: 'Block lists' }).click();
    await page.getByText('No list is loaded').waitFor();
    const buffer = Buffer.from(`0.0.0.0 reddit.com\n||ads.example^\n${MARKUP}`);
    await page.locator('input[type=file]').setInputFiles({ name: 'hosts.txt', mimeType: 'text/plain', buffer });
    await page.getByText('2 domains').waitFor();
    await page.getByText('One line of hosts.txt').waitFor();
    await assertNoMarkup(page);
    await review('block-lists');
    await expect('Denied', 'WebFetch', { url: 'https://www.reddit.com/' });

    await button(page, 'Remove hosts.txt').click();
    await button(page.getByRole('dialog'), 'Remove').click();
    await page.getByText('No list is loaded').waitFor();
    await expect('Passed', 'WebFetch', { url: 'https://www.reddit.com/' });
  });

  await t.test('a * that is typed in the editor is a wildcard', async () => {
    await open('/rules');
    await button(page, 'New rule').first().click();
    await page.getByLabel('Command begins with').fill('frob * --dry-run');
    assert.ok(await page.getByRole('checkbox', { name: '* is a wildcard' }).isChecked());
    await review('rule-editor-wildcards');
    await button(page, 'Save').click();
    await until(async () => (await board('GET', '/api/rules')).rules.length === 1);
    await page.getByRole('row').getByText('Wildcards').waitFor();
    await expect('Passed', 'Bash', { command: 'frob a b --dry-run' });
  });
});
