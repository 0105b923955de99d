import assert from 'node:assert/strict';
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { openConsole } from '../support/console.ts';
import { desktopEnvironment } from '../support/desktop.ts';
import { scratchFolder } from '../support/gate.ts';

test('a client is connected, repaired and disconnected from the console', async (t) => {
  const HOME = scratchFolder({ '.claude/settings.json': '{ "model": "opus" }\n', '.gemini/settings.json': '{ broken' });
  const { page, board, addProject, review } = await openConsole(t, '/agents', {
    env: desktopEnvironment({ HOME, PATH: '/usr/bin:/bin' }),
  });
  const settings = () => readFileSync(join(HOME, '.claude/settings.json'), 'utf8');
  const row = page.locator('.client-list > li', { hasText: 'Claude Code' });
  const dialog = page.getByRole('dialog');
  const press = (name, within = page) => within.getByRole('button', { name, exact: true }).click();

  await press('Connect Gemini CLI');
  await dialog.getByText('still shows its own prompt').waitFor();
  await press('Connect', dialog);
  await dialog.getByText(/settings\.json as it is: line 1 is not valid JSON/).waitFor();
  await review('clients-connect');
  await press('Cancel', dialog);

  await press('Connect Claude Code');
  await press('Connect', dialog);
  await row.getByText('Connected', { exact: true }).waitFor();
  assert.match(settings(), /PreToolUse/);
  assert.equal((await board('GET', '/api/settings')).startAtLogin, true);

  const root = join(HOME, '<b id=injected>shop');
  mkdirSync(join(root, '.claude'), { recursive: true });
  writeFileSync(join(root, '.claude/settings.json'), '{ "disableAllHooks": true }');
  await addProject({ root });
  await row.getByText('switches the hook off').waitFor();
  assert.equal(await page.locator('#injected').count(), 0);
  await review('clients');
  await press('Repair Claude Code');
  await press('Repair', dialog);
  await row.getByText('Connected', { exact: true }).waitFor();

  await press('Disconnect Claude Code');
  await press('Disconnect', dialog);
  await row.getByText('do not reach Assent yet').waitFor();
  assert.equal(settings(), '{ "model": "opus" }\n');
  assert.ok(!existsSync(join(HOME, '.assent/hooks/claude-code.headers')));
});
