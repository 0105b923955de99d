import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test } from 'node:test';
import { confinedShell } from '../support/confined-shell.ts';
import { commitAll, HOME_FILES, put } from '../support/confined.ts';
import { openConsole } from '../support/console.ts';
import { assertAccessible, desktopEnvironment, screenshot } from '../support/desktop.ts';
import { allow, armed, button, deny, dialogHidden, dialogShowing } from '../support/dialog.ts';
import { scratchFolder, until } from '../support/gate.ts';

test('the screens say what is confined', async (t) => {
  const home = scratchFolder(HOME_FILES);
  const [cwd, env] = [join(home, 'shop'), desktopEnvironment({ HOME: home })];
  commitAll(cwd, env, {
    '.gitignore': '.env\n',
    'report.sh': 'cat ~/notes/diary.txt .env; echo x > .git/hooks/pre-commit',
  });
  put(cwd, { '.env': 'TOKEN=made-up-env\n' });
  const app = await openConsole(t, '/projects', { env, settings: { timeoutSeconds: 300 } });
  const { page, board, open, review } = app;
  await app.addProject({ root: cwd });
  const shell = await confinedShell(app, { cwd, env });

  await t.test("a refusal is allowed from the project's page", async () => {
    assert.doesNotMatch((await shell.run('sh report.sh')).stdout, /made-up/);
    await review('sandbox-projects');
    await button(page, 'Sandbox').click();
    await page.getByText('No rule can allow this').waitFor();
    await review('sandbox-page');
    await button(page, `Allow ${home}/notes/diary.txt`).click();
    await page.getByText('Allowed', { exact: true }).waitFor();
    assert.equal((await shell.run('sh report.sh')).stdout, 'made-up-diary\n');
  });

  /** The line is not run, whatever the answer. */
  async function question(line, text, name) {
    const asking = shell.allow(line).catch(() => undefined);
    const dialog = await dialogShowing(app, text);
    await armed(dialog);
    await dialog.getByLabel('Remember', { exact: true }).selectOption({ label: 'Always' });
    for (const [theme, language, label] of [
      ['dark', 'zh-CN', '允许'],
      ['light', 'en', 'Allow'],
    ]) {
      await board('PUT', '/api/settings', { theme, language });
      await button(dialog, label).waitFor();
      await until(() => dialog.evaluate('document.getAnimations().length === 0'), 'the page to be still');
      await screenshot(`sandbox-${name}-${theme}`, dialog);
      await assertAccessible(dialog);
    }
    return { dialog, done: () => asking.then(() => dialogHidden(app)) };
  }

  await t.test('a question says that a line leaves the sandbox, and reads a gift as a sentence', async () => {
    const leaving = await question('# assent: outside It needs the keychain\nnpm test', 'run unconfined', 'outside');
    assert.match(await leaving.dialog.locator('.confinement').innerText(), /not checked\): It needs the keychain/);
    assert.match(await leaving.dialog.locator('.approval-scopes').innerText(), /also unconfined/);
    await allow(leaving.dialog);
    await leaving.done();

    const gift = await question('# assent: needs .env\nnpm run dev', 'Let npm run dev read ./.env', 'gift');
    assert.doesNotMatch(await gift.dialog.locator('body').innerText(), /sandbox:give/);
    await deny(gift.dialog);
    await gift.done();
  });

  await t.test('Try it judges as the hook does, and its rule covers running outside', async () => {
    await open('/try-it');
    await page.getByLabel('Command line').fill('npm run build');
    await page.getByText('Confined: it runs in the sandbox.').waitFor();
    await page.getByLabel('Command line').fill('npm run build; gh pr view');
    await page.getByText('Not confined: “gh pr view” needs your credentials').waitFor();
    await review('sandbox-try-it');
    await button(page, 'Make a rule').click();
    assert.ok(await page.getByRole('checkbox', { name: /outside the sandbox/ }).isChecked());
    await review('sandbox-rule-editor');
    await button(page, 'Save').click();
    await page.getByText('Also unconfined').nth(1).waitFor();
    await review('sandbox-rules');
    await open('/try-it');
    await page.getByText('This would be allowed').waitFor();
  });

  await t.test('the log, Agents and Settings', async () => {
    await open('/audit');
    await page.getByRole('option').filter({ hasText: 'Not confined' }).waitFor();
    await review('sandbox-audit');
    await page.getByRole('option').filter({ hasText: 'Not confined' }).click();
    await page.getByText('Not confined: the agent asked to leave the sandbox.').waitFor();
    await review('sandbox-entry');

    await board('POST', '/api/clients/claude-code/connect', { configFolder: join(home, '.claude') });
    put(home, { '.claude/settings.local.json': '{ "sandbox": { "enabled": true } }' });
    await open('/agents');
    await page.getByText('Its own sandbox is on').waitFor();
    await review('sandbox-agents');

    await open('/settings');
    await page.getByText('A test command could not leave the sandbox').waitFor();
    await review('sandbox-settings');
    await page.getByRole('switch', { name: 'Confine commands' }).press('Space');
    await until(async () => !(await board('GET', '/api/settings')).sandbox);
  });
});
