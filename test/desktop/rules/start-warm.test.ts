import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test } from 'node:test';
import { commitAll, HOME_FILES, put } from '../../support/confined.ts';
import { assertNoMarkup, MARKUP, openConsole } from '../../support/console.ts';
import { desktopEnvironment } from '../../support/desktop.ts';
import { httpClient, scratchFolder, until } from '../../support/gate.ts';
import { assertHookResults } from '../../support/hook-results.ts';
import { claudeSession } from '../../support/transcripts.ts';

const rule = (result, permissionType, resourcePrefix, rest) => ({ permissionType, resourcePrefix, result, ...rest });

test('starting warm, and rules that travel', async (t) => {
  const HOME = scratchFolder(HOME_FILES);
  const [root, env] = [join(HOME, 'shop'), desktopEnvironment({ HOME, PATH: '/usr/bin:/bin' })];
  const carried = [
    rule('Denied', 'FileAccess', 'data', { description: 'Customer records' }),
    rule('Allowed', 'CommandLine', 'dotnet publish', { outside: true, description: MARKUP }),
    rule('Allowed', 'FileAccess', '../notes', { access: 'read' }),
  ];
  commitAll(root, env, { '.assent/rules.json': JSON.stringify({ rules: carried }, null, 2) });
  const fetching = ['WebFetch', { url: 'https://docs.example.com/guide' }];
  const day = ['node build.js', 'node test.js', 'kubectl get pods', 'kubectl get nodes', fetching, fetching];
  put(HOME, {
    ...claudeSession('one', root, [...day, 'cat ~/.ssh/id_ed25519', `git push --force '${MARKUP}'`]),
    ...claudeSession('two', root, day),
    '.claude/projects/shop/damaged.jsonl': 'not a transcript\n',
    '.claude/settings.json': JSON.stringify({ permissions: { allow: ['Bash(dotnet build:*)', 'Bash'] } }),
  });
  const app = await openConsole(t, '/welcome', { env, settings: { firstRunDone: false } });
  const { page, board, review, open } = app;
  const dialog = page.getByRole('dialog');
  const press = (name, within = page) => within.getByRole('button', { name }).press('Enter');
  let agent;
  const hook = (...calls) =>
    assertHookResults(
      app,
      agent,
      'claude-code',
      calls.map((call) => [...call, { cwd: root }]),
    );

  await t.test("connecting offers the client's permissions", async () => {
    await press('Connect Claude Code');
    await press('Connect', dialog);
    await dialog.getByText('dotnet build').waitFor();
    await review('connect-import');
    await press('Import 1 rule');
    await dialog.waitFor({ state: 'detached' });
    const [{ agentId }] = (await board('GET', '/api/clients')).clients;
    const { key } = await board('POST', '/api/agent-keys', { beingId: agentId, name: 'Test' });
    agent = { call: httpClient(app.url, key) };
    await hook(['Passed', 'Bash', { command: 'dotnet build' }]);
  });

  await t.test('the scan adds the proposals that stay selected', async () => {
    await press('Read my transcripts');
    await page.getByText('Add the project shop').waitFor();
    await page.getByText('Skipped transcripts (1)').waitFor();
    await assertNoMarkup(page);
    await page.locator('.scan-figures').evaluate((figures) => figures.closest('li').scrollIntoView());
    await review('scan');
    await page.getByRole('checkbox', { name: /docs\.example\.com/ }).press('Space');
    await press('Add the selected (2)');
    await page.getByText('Added. You can change them').waitFor();
    await hook(['Passed', 'Bash', { command: 'kubectl get services' }], ['AskUser', ...fetching]);
  });

  await t.test("a repository's allows hold once they are accepted", async () => {
    const publish = ['Bash', { command: 'dotnet publish' }];
    await hook(['Denied', 'Read', { file_path: `${root}/data/a` }], ['AskUser', ...publish]);
    await open('/projects');
    await page.getByRole('button', { name: 'Review rules' }).waitFor();
    await review('repository-row');
    await press('Review rules');
    await dialog.getByText('It allows a path outside the project.').waitFor();
    await assertNoMarkup(page);
    await review('repository-rules');
    await press('Accept 2 allows');
    await dialog.getByText('You have accepted').waitFor();
    await hook(['Passed', ...publish]);
    await press('Done');
  });

  await t.test("an import maps the file's agent and project", async () => {
    const there = { beingName: 'Laptop agent', projectRoot: '/Users/dev/store' };
    const rules = [rule('Denied', 'FileAccess', '/Users/dev/store/exports', there)];
    await open('/rules');
    await press('Import…');
    await dialog.locator('input[type=file]').setInputFiles({
      ...{ name: 'rules.json', mimeType: 'application/json' },
      buffer: Buffer.from(JSON.stringify({ rules })),
    });
    for (const [select, option] of [
      [/Agent here for Laptop agent/, 'Claude Code'],
      [/Folder here for \/Users\/dev\/store/, 'shop'],
    ]) {
      await press(select);
      await page.getByRole('option', { name: option }).click();
    }
    await dialog.getByText(`${root}/exports`).waitFor();
    await review('import-mapping');
    await until(() => dialog.getByRole('button', { name: 'Import 1 rule' }).isEnabled());
    await press('Import 1 rule');
    await dialog.waitFor({ state: 'detached' });
    await hook(['Denied', 'Read', { file_path: `${root}/exports/a.csv` }]);
    assert.equal((await board('GET', '/api/rules')).rules.length, 3);
  });
});
