import assert from 'node:assert/strict';
import { request } from 'node:http';
import { once } from 'node:events';
import { join } from 'node:path';
import { test } from 'node:test';
import {
  allow,
  button,
  deny,
  denyAllWaiting,
  dialogHidden,
  dialogShowing,
  launchWithAgent,
} from '../../support/dialog.ts';
import { command, file, scratchFolder, until } from '../../support/gate.ts';

test('answering in the dialog', async (t) => {
  const desktop = await launchWithAgent(t);
  const { ask, agent, board } = desktop;
  const page = await desktop.dialog();
  const remember = (label) => page.getByLabel('Remember', { exact: true }).selectOption({ label });
  const verdict = async (asked) => (await agent.evaluate(asked)).result;
  const ruleFor = async (prefix) =>
    (await board('GET', '/api/permissions/list')).rules.find(({ resourcePrefix }) => resourcePrefix.startsWith(prefix));
  t.afterEach(async () => {
    await denyAllWaiting(desktop);
    await dialogHidden(desktop);
  });

  await t.test('Allow holds once, and a note goes to the agent', async () => {
    const first = ask('dotnet run');
    await allow(await dialogShowing(desktop, 'dotnet run'));
    assert.equal((await first).result, 'Allowed');
    await dialogHidden(desktop);
    const second = ask('dotnet run');
    await deny(await dialogShowing(desktop, 'dotnet run'), { note: 'Use the tests.' });
    assert.partialDeepStrictEqual(await second, { result: 'Denied', message: 'Use the tests.' });
  });

  await t.test('a new question waits behind the one on screen, with its own clock', async () => {
    ask('dotnet first');
    await dialogShowing(desktop, 'dotnet first');
    await remember('24 hours');
    const hangUp = new AbortController();
    ask('dotnet second', { signal: hangUp.signal });
    const behind = page.getByRole('list', { name: 'Also waiting' });
    await behind.getByRole('timer').waitFor();
    assert.equal(await page.getByRole('group', { name: 'The request' }).innerText(), 'dotnet first');
    assert.equal(await page.getByLabel('Remember', { exact: true }).inputValue(), '24h');
    const clock = await behind.getByRole('timer').innerText();
    await until(async () => (await behind.getByRole('timer').innerText()) !== clock, 'the clock to move');

    await behind.getByRole('button').click();
    await dialogShowing(desktop, 'dotnet second');
    assert.equal(await page.getByLabel('Remember', { exact: true }).inputValue(), 'once');
    hangUp.abort();
    await dialogShowing(desktop, 'dotnet first');
  });

  await t.test('an hour says that it ends at quitting, and settles what it covers', async () => {
    const decisions = [ask(file('/srv/site/a.txt', 'write'))];
    await dialogShowing(desktop, 'a.txt');
    decisions.push(ask(file('/srv/site/b.txt', 'write')));
    await page.getByText('1 of 2').waitFor();
    await remember('1 hour');
    await page.getByText('Remembered answers end when Assent quits.').waitFor();
    assert.equal(await page.getByLabel('Keep after restart').isChecked(), false);
    await allow(page);
    assert.deepEqual(
      (await Promise.all(decisions)).map(({ reason }) => reason),
      ['answered', 'remembered'],
    );
  });

  await t.test('7 days is kept after a restart, at the scope that was chosen', async () => {
    const decision = ask(file('/srv/notes/a.txt', 'write'));
    await dialogShowing(desktop, '/srv/notes/a.txt');
    await remember('7 days');
    assert.equal(await page.getByLabel('Keep after restart').isChecked(), true);
    await page.getByLabel('Scope for').selectOption({ label: 'writing exactly /srv/notes/a.txt' });
    await allow(page);
    await decision;
    assert.ok((await ruleFor('/srv/notes/a.txt')).expiresAt);
    assert.equal(await verdict(file('/srv/notes/a.txt', 'write')), 'Allowed');
    assert.equal(await verdict(file('/srv/notes/b.txt', 'write')), 'AskUser');
  });

  await t.test('Always with Deny saves a rule that denies', async () => {
    const decision = ask('dotnet nuke');
    await deny(await dialogShowing(desktop, 'dotnet nuke'), { remember: 'Always' });
    await decision;
    assert.partialDeepStrictEqual(await ruleFor('dotnet nuke'), { result: 'Denied', expiresAt: null });
  });

  await t.test('where a rule always asks, it says that an allow is not remembered', async () => {
    await desktop.addRule('CommandLine', 'dotnet deploy', 'AskUser');
    const decision = ask('dotnet deploy');
    await dialogShowing(desktop, 'dotnet deploy');
    await remember('1 hour');
    await page.getByText('An allow holds just this once.').waitFor();
    await allow(page);
    assert.equal((await decision).result, 'Allowed');
    assert.equal(await verdict(command('dotnet deploy')), 'AskUser');
  });

  await t.test('it offers to make the repository a project', async () => {
    const root = join(scratchFolder({ 'blog/.git/HEAD': '' }), 'blog');
    const decision = ask({ ...command('dotnet watch'), cwd: root });
    await dialogShowing(desktop, 'dotnet watch');
    await page.getByLabel('Make blog a project').check();
    await allow(page);
    await decision;
    assert.ok((await board('GET', '/api/projects')).projects.some((project) => project.root === root));
  });

  await t.test("it answers for the person's other company", async () => {
    const { id: companyId } = await board('POST', '/api/companies', { name: 'Work' });
    const decision = ask('dotnet work', { as: await desktop.addAgent({ name: 'Builder', companyId }) });
    await allow(await dialogShowing(desktop, 'dotnet work'));
    assert.equal((await decision).result, 'Allowed');
  });

  await t.test('a proposed rule is shown whole, and added', async () => {
    const rule = {
      permissionType: 'CommandLine',
      resourcePrefix: 'dotnet format',
      result: 'Allowed',
      beingId: agent.id,
    };
    const decision = agent.call('POST', '/api/permissions/propose', rule);
    await dialogShowing(desktop, 'dotnet format … anywhere');
    await page.getByRole('definition').getByText('Claude Code').waitFor();
    await allow(page);
    await decision;
    assert.equal((await ruleFor('dotnet format')).result, 'Allowed');
  });

  await t.test('the command line is confirmed here', async () => {
    const socketPath = join(desktop.env.ASSENT_HOME, 'assent.sock');
    const headers = { 'x-assent-confirm': '1', 'content-type': 'application/json' };
    const call = request({ socketPath, method: 'PUT', path: '/api/settings', headers }).end('{"timeoutSeconds":5}');
    const replied = once(call, 'response');
    await allow(await dialogShowing(desktop, '"timeoutSeconds": 5'));
    assert.equal((await replied)[0].resume().statusCode, 200);
  });

  await t.test('unanswered, it is denied; allowed under Missed, it may be repeated once', async () => {
    await board('PUT', '/api/settings', { timeoutSeconds: 5 });
    assert.equal((await ask('dotnet missed')).reason, 'timeout');
    await dialogHidden(desktop);
    await board('PUT', '/api/settings', { timeoutSeconds: 300 });

    ask('dotnet other');
    await dialogShowing(desktop, 'dotnet other');
    await page.getByText('Missed (1)').click();
    await page.getByRole('list', { name: 'Missed' }).getByRole('button').click();
    await dialogShowing(desktop, 'repeat it once within 10 minutes');
    await button(page, 'Allow').click();
    await dialogShowing(desktop, 'dotnet other');
    assert.equal((await ask('dotnet missed')).result, 'Allowed');
    assert.equal(await verdict(command('dotnet missed')), 'AskUser');
  });
});
