import assert from 'node:assert/strict';
import { test } from 'node:test';
import { CLI_BUILT, spawnServe } from '../support/cli.ts';
import { textOf } from '../support/confined.ts';
import { MARKUP, assertNoMarkup, driveConsole } from '../support/console.ts';
import { launchBrowser, screenshot } from '../support/desktop.ts';
import { allow, button } from '../support/dialog.ts';
import { until } from '../support/gate.ts';
import { sampleDay } from '../support/sample-day.ts';
import { conversation } from '../support/sessions.ts';

test('the Activity screen in a browser', async (t) => {
  const gate = await spawnServe(t, { cli: CLI_BUILT });
  await gate.board('PUT', '/api/settings', { timeoutSeconds: 300 });
  const [{ root, agent, fix, search, asking }, browser] = await Promise.all([sampleDay(gate), launchBrowser(t)]);
  const page = await browser.newPage();
  const { open, look, review } = driveConsole(page, gate.board);
  const region = (name) => page.getByRole('region', { name, exact: true });
  const linesOf = async (locator) => (await locator.allInnerTexts()).map((text) => text.replace(/\s+/g, ' ').trim());

  await t.test("is the home, with the day's counts and each session in its state", async () => {
    await page.goto(gate.consoleUrl);
    await region('Waiting for an answer').getByText('gh release create v2.4.0').waitFor();
    assert.deepEqual(await linesOf(page.locator('.figures li')), ['22 calls', '2 questions', '1 refused']);
    assert.match(await region('Working').innerText(), /Add product search[^]*shop · search · worktree shop-search/);
    assert.equal(await region('Finished').getByRole('listitem').count(), 2);
    await region('Refused today').getByText('git push --force').waitFor();
    await review('activity');
  });

  await t.test('a question names its session, and is remembered for it', async () => {
    await page.getByRole('link', { name: 'Answer' }).click();
    await page.getByText('Session (unverified): “Prepare the 2.4 release”').waitFor();
    await page.getByText('shop · fix-total · subagent release-notes').waitFor();
    await page.getByLabel('Remember', { exact: true }).selectOption({ label: 'For this session' });
    await review('session-question');
    await allow(page);
    assert.equal(await asking, 'allow');
    await open('/approvals/remembered');
    await page.getByText(/for one session.*Prepare the 2\.4 release/).waitFor();
    assert.equal(await button(page, 'Keep as rule').count(), 0);
    await screenshot('session-remembered', page);
  });

  await t.test('stops and resumes one session', async () => {
    await open('/activity');
    await page.getByRole('button', { name: /^Stop “Add product search/ }).click();
    await button(page.getByRole('dialog'), 'Stop').click();
    await region('Stopped').waitFor();
    assert.deepEqual([await search.read('README.md'), await fix.read('README.md')], ['deny', 'allow']);
    await page.getByRole('button', { name: /^Resume/ }).click();
    await region('Stopped').waitFor({ state: 'detached' });
    assert.equal(await search.read('README.md'), 'allow');
  });

  await t.test('a session leads with a summary, and has diffs and folded reads', async () => {
    await page.getByRole('link', { name: /^“Fix the cart total/ }).click();
    await page.getByText('Exit code 1').waitFor();
    assert.deepEqual(await linesOf(page.locator('.figures li')), [
      ...['3 files changed', '3 commands 1 outside the sandbox', '1 failed', '2 questions', '1 refused'],
    ]);
    assert.match(
      await region('Summary').innerText(),
      /docs\.example\.test\s+Cannot be undone\s+git push origin fix-total/,
    );
    await button(region('Summary'), 'Show the changes to src/cart.js').click();
    await page.getByText('item.price * item.quantity').waitFor();
    await review('session');
    await button(page, '5 reads').click();
    await page.getByText('git log --oneline -5').scrollIntoViewIfNeeded();
    await screenshot('session-timeline', page);
    await look({ phone: true });
    await page.getByText('Exit code 1').scrollIntoViewIfNeeded();
    await screenshot('session-timeline-phone', page);
    await look();
  });

  await t.test('undoes one file, the calls from one on and the session, and undoes an undo', async () => {
    const state = () => [
      textOf(root, 'src/cart.js').includes('quantity'),
      textOf(root, 'src/legacy-total.js') !== undefined,
      textOf(root, 'test/cart.test.js') !== undefined,
    ];
    let undos = 0;
    async function undo(trigger) {
      await trigger.press('Enter');
      await until(() => button(page.getByRole('dialog'), 'Undo').isEnabled(), 'the preview');
      await button(page.getByRole('dialog'), 'Undo').press('Enter');
      await button(page, 'Undo this undo').nth(undos++).waitFor();
      return state();
    }
    assert.deepEqual(await undo(button(region('Summary'), 'Restore src/cart.js')), [false, false, true]);
    assert.deepEqual(await undo(button(page, 'Undo this undo')), [true, false, true]);
    const removal = page.locator('.step', { hasText: 'rm src/legacy-total.js' });
    assert.deepEqual(await undo(button(removal, 'Go back to before this')), [true, true, true]);
    assert.deepEqual(await undo(button(page, 'Undo session…')), [false, true, false]);
    await page.locator('.step').first().scrollIntoViewIfNeeded();
    await screenshot('session-undone', page);
  });

  await t.test("the audit log shows one session's entries, with their project", async () => {
    await page.getByRole('link', { name: 'Audit log', exact: true }).last().click();
    await page.locator('.entry', { hasText: 'git push --force' }).waitFor();
    assert.deepEqual(await linesOf(page.locator('.entry .project')), Array(13).fill('shop'));
    await review('audit-session');
  });

  await t.test('a title stays text, and a long session is drawn a page at a time', async () => {
    const long = conversation(agent, 'long', root);
    await long.prompt(`${MARKUP}\u202e`);
    for (let count = 0; count < 110; count++) await long.bash(`git push --force origin b${count}`);
    await open(`/activity/${long.id}`);
    await page.getByRole('heading', { name: /<b id="injected">.*⟨U\+202E⟩/ }).waitFor();
    await assertNoMarkup(page);
    assert.equal(await page.locator('.step').count(), 100);
    await button(page, 'Earlier').press('Enter');
    await page.getByText('git push --force origin b0', { exact: true }).waitFor();
    assert.equal(await page.locator('.step').count(), 10);
  });
});
