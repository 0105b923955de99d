// The real Claude Code against the real desktop app, answered by clicks in the real dialog.
import assert from 'node:assert/strict';
import { existsSync, readFileSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { CLI_BUILT, runCli } from '../support/cli.ts';
import { desktopEnvironment, launchApp } from '../support/desktop.ts';
import { allow, deny, dialogHidden, dialogShowing, notificationCount } from '../support/dialog.ts';
import { until } from '../support/gate.ts';
import { agentWorkspace, runAgent, shellStep } from './support/clients.ts';

test('Claude Code asks, and a person answers on the desktop', async (t) => {
  const workspace = agentWorkspace();
  const { env, cwd } = workspace;
  const desktop = await launchApp(t, {
    env: desktopEnvironment(env),
    args: ['--hidden'],
    seed: ({ board }) => board('PUT', '/api/policy', { packs: [] }),
  });
  const run = (command) => runAgent(t, 'claude-code', workspace, [shellStep('claude-code', command)]);
  const made = (name) => existsSync(join(cwd, name));

  await t.test('connecting is confirmed in the window, and can start Assent at login', async () => {
    const connecting = runCli(['connect', 'claude-code', '--start-at-login'], { env, cli: CLI_BUILT });
    await allow(await dialogShowing(desktop, 'Connect Claude Code'));
    assert.equal((await connecting).code, 0);
    await until(() => existsSync(join(env.HOME, '.config/autostart/assent.desktop')));
    await dialogHidden(desktop);
  });

  await t.test('a command brings the notification and the dialog, and Allow runs it', async () => {
    await until(() => notificationCount() === 0);
    const running = run('touch allowed');
    const dialog = await dialogShowing(desktop, 'touch allowed');
    await until(() => notificationCount() === 1);
    assert.ok(!made('allowed'));
    await allow(dialog);
    await running;
    assert.ok(made('allowed'));
  });

  await t.test('"1 hour" makes the repeat silent', async () => {
    const running = run('echo once >> count');
    await allow(await dialogShowing(desktop, 'echo once'), { remember: '1 hour' });
    await running;
    await run('echo once >> count');
    assert.equal(readFileSync(join(cwd, 'count'), 'utf8'), 'once\nonce\n');
  });

  await t.test('Deny stops it, and the model reads the note', async () => {
    const running = run('mkdir denied');
    await deny(await dialogShowing(desktop, 'mkdir denied'), { note: 'Use the "build" folder instead.' });
    const { told } = await running;
    assert.match(told[0], /The person denied this.*Use the "build" folder instead\./);
    assert.ok(!made('denied'));
  });

  await t.test('no answer denies', async () => {
    await desktop.board('PUT', '/api/settings', { timeoutSeconds: 5 });
    const { told } = await run('mkdir unanswered');
    assert.match(told[0], /Nobody answered in time/);
    assert.ok(!made('unanswered'));
  });

  await t.test('each decision is in the audit log', async () => {
    const decisions = (await desktop.audit()).filter(({ kind }) => kind === 'decision').reverse();
    assert.deepEqual(
      decisions.map(({ callerName, resource, result, reason }) => [callerName, resource, result, reason]),
      [
        ['Claude Code', 'touch allowed', 'Allowed', 'answered'],
        ['Claude Code', 'echo once >> count', 'Allowed', 'answered'],
        ['Claude Code', 'echo once >> count', 'Allowed', 'remembered'],
        ['Claude Code', 'mkdir denied', 'Denied', 'answered'],
        ['Claude Code', 'mkdir unanswered', 'Denied', 'timeout'],
      ],
    );
  });

  await t.test('with the app stopped it is blocked', async () => {
    await desktop.app.close();
    const { told } = await run('touch stopped');
    assert.match(told[0], /Assent is not running\. Ask the person to start Assent/);
    assert.deepEqual(readdirSync(cwd).sort(), ['allowed', 'count']);
  });

  await t.test('once disconnected it runs on its own again', async () => {
    assert.equal((await runCli(['disconnect', 'claude-code'], { env, cli: CLI_BUILT })).code, 0);
    await run('touch alone');
    assert.ok(made('alone'));
  });
});
