import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { agentSessionId } from '../../src/main/identity/agent-session.ts';
import { repository, sh } from '../support/checkpoints.ts';
import { assertNoMarkup, openConsole } from '../support/console.ts';
import { button } from '../support/dialog.ts';
import { until } from '../support/gate.ts';

const ODD_NAME = '<b id="injected">x\u202E.txt';

test('a session is undone on screen after a preview, and the undo is undone', async (t) => {
  const root = repository({
    'src/cart.js': 'const total = 1;\n',
    'notes.md': 'Plans\n',
    'todo.md': 'One\n',
    'old.js': '',
  });
  const { page, open, review, addAgent, addProject, addRule } = await openConsole(t, '/settings');
  await addProject({ root });
  await addRule('CommandLine', 'dotnet', 'Allowed', { coversCurators: true });
  const agent = await addAgent();
  const call = {
    session_id: 'one',
    tool_use_id: '1',
    cwd: root,
    tool_name: 'Bash',
    tool_input: { command: 'dotnet run' },
  };
  const hook = (hook_event_name) => agent.call('POST', '/api/hooks/claude-code', { ...call, hook_event_name });
  await hook('PreToolUse');
  sh(
    root,
    'echo "const total = 2;" > src/cart.js; echo Lost | tee notes.md todo.md; rm old.js; git commit -qam all; echo A=1 > .env',
  );
  writeFileSync(join(root, ODD_NAME), '');
  await hook('PostToolUse');
  sh(root, 'echo Mine | tee -a notes.md todo.md');

  await open(`/activity/${agentSessionId(agent.id, 'one')}`);
  await button(page, 'Undo session…').press('Enter');
  const dialog = page.getByRole('dialog');
  await button(dialog, 'Show the changes to src/cart.js').press('Enter');
  await dialog.getByText('const total = 1;').waitFor();
  await dialog.getByRole('radiogroup', { name: 'What to do with notes.md' }).getByText('Revert').click();
  await dialog.getByRole('radiogroup', { name: 'What to do with old.js' }).getByText('Keep').click();
  await dialog.getByText('Secret files are not recorded').waitFor();
  await assertNoMarkup(page);
  await review('undo');

  const state = () => sh(root, 'cat src/cart.js notes.md todo.md; git log --format=%s');
  const before = state();
  await dialog.getByRole('button', { name: 'Undo', exact: true }).press('Enter');
  await page.getByText('Kept as they are: 2.').waitFor();
  assert.equal(state(), 'const total = 1;\nPlans\nLost\nMine\nfirst');
  await page.locator('.ui-toast').getByRole('button', { name: 'Undo' }).press('Enter');
  await until(() => page.getByText('Kept as they are: 0.').isVisible());
  assert.equal(state(), before);
});
