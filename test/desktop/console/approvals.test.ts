import assert from 'node:assert/strict';
import { test } from 'node:test';
import { MARKUP, assertNoMarkup, openConsole } from '../../support/console.ts';
import { allow, deny } from '../../support/dialog.ts';
import { command, file, network, until } from '../../support/gate.ts';

test('the Approvals screen', async (t) => {
  const { page, open, review, board, addAgent, addProject, waiting, answer } = await openConsole(t, '/approvals', {
    settings: { timeoutSeconds: 300 },
  });

  await t.test('with no agent, leads to connecting one', async () => {
    await page.getByRole('button', { name: 'Connect an agent' }).press('Enter');
    await page.getByRole('heading', { name: 'Agents', level: 1 }).waitFor();
    await page.keyboard.press('2');
    await page.getByText('Nothing is waiting').waitFor();
  });

  await addProject();
  const [agent, hostile] = [await addAgent({ name: 'Claude Code' }), await addAgent({ name: MARKUP })];
  const panel = page.locator('.approval');

  await t.test('keeps its question while others arrive, and answers the one that is chosen', async () => {
    const push = agent.check(command('git add -A && git push origin main'));
    await panel.getByText('git add -A && git push origin main').waitFor();
    const run = hostile.check(command(`dotnet run '${MARKUP}'`));
    await page.locator('.sidebar').getByRole('link', { name: 'Approvals 2' }).waitFor();
    assert.match(await panel.getByRole('heading').first().textContent(), /^Claude Code/);
    await review('approvals-waiting');

    await page
      .getByRole('option', { name: /git push/ })
      .last()
      .focus();
    await page.keyboard.press('ArrowDown');
    await panel.getByRole('heading', { name: MARKUP }).waitFor();
    await assertNoMarkup(page);
    await deny(page);
    assert.equal((await run).result, 'Denied');
    await panel.getByRole('heading', { name: 'Claude Code' }).waitFor();
    await allow(page);
    assert.equal((await push).result, 'Allowed');
  });

  await t.test('revokes a remembered answer, and keeps another as a rule', async () => {
    const [run, send] = [command('dotnet run'), network('https://api.example.com/v1/orders', 'write')];
    const answers = [
      [run, 'Allowed', '24h'],
      [send, 'Denied', '1h'],
      [file(`/srv/data/${MARKUP}.csv`, 'read'), 'Allowed', '7d'],
    ];
    for (const [request, result, remember] of answers) {
      const asking = agent.check(request);
      await answer((await waiting())[0], { result, remember });
      await asking;
    }
    await page.getByRole('tab', { name: 'Remembered 3' }).click();
    const row = (text) => page.getByRole('listitem').filter({ hasText: text });
    assert.match(await row('24 h left').textContent(), /dotnet run/);
    await assertNoMarkup(page);
    await review('approvals-remembered');

    await row('dotnet run').getByRole('button', { name: 'Keep as rule' }).dblclick();
    await until(async () => (await agent.evaluate(run)).reason === 'rule');
    await row('api.example.com').getByRole('button', { name: 'Revoke' }).click();
    await page.getByRole('tab', { name: 'Remembered 1' }).waitFor();
    assert.equal((await agent.evaluate(send)).result, 'AskUser');
  });

  await t.test('lets a missed request be repeated once', async () => {
    await board('PUT', '/api/settings', { timeoutSeconds: 5 });
    await open('/approvals/missed');
    await page.getByText('Nothing was missed').waitFor();
    const publish = command('cargo publish');
    assert.equal((await agent.check(publish)).reason, 'timeout');
    await panel.waitFor();
    await review('approvals-missed');
    await allow(page);
    await page.getByText('Nothing was missed').waitFor();
    assert.equal((await agent.check(publish)).result, 'Allowed');
  });
});
