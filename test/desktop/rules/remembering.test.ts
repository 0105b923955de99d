import assert from 'node:assert/strict';
import { test } from 'node:test';
import { openConsole } from '../../support/console.ts';
import { button } from '../../support/dialog.ts';
import { until } from '../../support/gate.ts';

async function seed({ addRule }) {
  const allow = (prefix, rest) => addRule('CommandLine', prefix, 'Allowed', { coversCurators: true, ...rest });
  await allow('kubectl --context staging');
  await allow('git push origin', { only: 'feature-branches' });
  await allow('go test', { only: 'action' });
}

test('a wide rule is narrowed, and a prefix tool is added', async (t) => {
  const { page, board, open, review } = await openConsole(t, '/rules', { seed });
  const firstRule = async () => (await board('GET', '/api/rules')).rules[0];
  const row = (text) => page.getByRole('row').filter({ hasText: text });

  await row('git push origin').getByText('Feature branches only').waitFor();
  await row('kubectl').getByText('Broad').click();
  await page.getByText('It can be narrowed to reading with kubectl --context staging.').waitFor();
  await review('rules-narrow');
  await button(page, 'Narrow it').click();
  await row('kubectl').getByText('Reading only').waitFor();

  await button(page, 'Edit').click();
  const dialog = page.getByRole('dialog');
  await dialog.getByLabel('Note').fill('Staging');
  await review('rules-only-editor');
  await button(dialog, 'Save').click();
  await until(async () => (await firstRule()).description === 'Staging');
  assert.equal((await firstRule()).only, 'reading');

  await open('/policy?tab=prefixTools');
  await page.getByLabel('Add a prefix tool').fill('sudo');
  await button(page, 'Add').click();
  await page.getByText('Assent already knows').waitFor();
  await page.getByLabel('Add a prefix tool').fill('with-env --');
  await button(page, 'Add').click();
  await button(page, 'Remove with-env --').waitFor();
  await review('policy-prefix-tools');
  assert.deepEqual((await board('GET', '/api/policy')).prefixTools, ['with-env --']);
});
