import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { driveConsole } from '../../support/console.ts';
import { screenshot } from '../../support/desktop.ts';
import {
  button,
  dialogShowing,
  dunstctl,
  launchWithAgent,
  notificationCount,
  watchTray,
  xdotool,
} from '../../support/dialog.ts';
import { httpClient, SHOP, until } from '../../support/gate.ts';

const DRAWING_MS = 1500;

test('away from the desk, and leaving', async (t) => {
  const desktop = await launchWithAgent(t, { settings: { timeoutSeconds: 5 } });
  const { app, ask, board, env } = desktop;
  const dialog = await desktop.dialog();
  const { iconBecomes, labels, choose } = await watchTray(app);
  const listed = (label) => until(async () => (await labels()).includes(label), label);
  const { agentId } = await board('POST', '/api/clients/gemini-cli/connect', { startAtLogin: true });
  const { key } = await board('POST', '/api/agent-keys', { beingId: agentId, name: 'Test' });
  const hook = (command) =>
    httpClient(desktop.url, key)('POST', '/api/hooks/gemini-cli?wait=43200', {
      cwd: SHOP,
      tool_name: 'run_shell_command',
      tool_input: { command },
    });
  await listed('Open Assent');
  await choose('Open Assent');
  const ui = driveConsole(await desktop.mainWindow(), board);

  await t.test('a stance is chosen on the Agents screen, and the tray and the log show it', async () => {
    await ui.open('/agents');
    await ui.page.getByRole('button', { name: /Stance of Gemini CLI/ }).click();
    await ui.page.getByRole('option', { name: 'Only watch' }).click();
    await screenshot('stance-confirm', ui.page);
    await ui.page.getByRole('dialog').getByRole('button', { name: 'Only watch' }).click();
    await iconBecomes('unguarded');
    await listed('Gemini CLI: not guarded, only watched');
    assert.deepEqual(await hook('git push --force'), {});
    await ui.review('stance');
    await ui.open('/audit');
    await ui.page.getByText('Would ask').click();
    await ui.review('stance-audit');
  });

  await t.test('missed questions show in the tray and in one notification', async () => {
    const [decision] = await Promise.all(['one', 'two', 'three'].map((name) => ask(`dotnet ${name}`)));
    assert.match(decision.explanation, /Go on with other work/);
    await listed('3 missed');
    await iconBecomes('missed');
    await until(() => notificationCount() === 1, 'one notification');
    for (const [name, look] of Object.entries({ dark: { theme: 'dark', language: 'zh-CN' }, light: {} })) {
      await ui.look(look);
      await listed(name === 'dark' ? '打开 Assent' : 'Open Assent');
      xdotool('mousemove', 12, 12, 'click', 3);
      await sleep(DRAWING_MS);
      await screenshot(`tray-${name}`);
      xdotool('key', 'Escape');
    }
    dunstctl('action', 0);
    await dialogShowing(desktop, 'dotnet');
    await app.evaluate(() =>
      globalThis.tray.setContextMenu.items
        .find(({ submenu }) => submenu)
        .submenu.items.at(-1)
        .click(),
    );
    await listed('Nothing is waiting');
    await until(() => notificationCount() === 0, 'no notification');
  });

  await t.test("the tray's Away switch lets a question wait for hours", async () => {
    await board('PATCH', `/api/beings/${agentId}`, { stance: 'guard' });
    await iconBecomes('idle');
    await choose('Away: let questions wait 8 h');
    await ui.open('/settings');
    await ui.page.getByText('Away is on').waitFor();
    const reply = hook('dotnet run');
    await dialog.getByRole('timer').getByText('8 h').waitFor();
    await desktop.answer((await desktop.waiting())[0], { result: 'Denied' });
    await reply;
    await ui.review('away');
    await button(ui.page, 'I am back').click();
    await until(async () => !(await board('GET', '/api/settings')).away);
  });

  await t.test('quitting warns, and Esc keeps the gate running', async () => {
    await app.evaluate(({ dialog }) => {
      const { showMessageBox } = dialog;
      dialog.showMessageBox = async (options) => {
        globalThis.warning = options;
        return (globalThis.warningReply = await showMessageBox(options));
      };
    });
    await choose('Quit Assent');
    assert.match(
      (await until(() => app.evaluate(() => globalThis.warning))).detail,
      /Claude Code and Gemini CLI is blocked/,
    );
    await sleep(DRAWING_MS);
    await screenshot('quit-warning');
    await until(() => (xdotool('key', 'Escape'), app.evaluate(() => globalThis.warningReply)), 'the warning to close');
    assert.equal((await board('GET', '/api/status')).running, true);
  });

  await t.test('Settings removes every hook and the login entry', async () => {
    const files = ['.gemini/settings.json', '.config/autostart/assent.desktop'].map((name) => join(env.HOME, name));
    assert.ok(files.every(existsSync));
    await button(ui.page, 'Disconnect all').click();
    await screenshot('disconnect-all', ui.page);
    await ui.page.getByRole('dialog').getByRole('button', { name: 'Disconnect all' }).click();
    await until(() => !files.some(existsSync), 'the files to go');
  });
});
