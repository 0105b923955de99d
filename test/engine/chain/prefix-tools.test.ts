import assert from 'node:assert/strict';
import { test } from 'node:test';
import { startGate } from '../../support/gate.ts';
import { assertAll } from '../../support/verdicts.ts';

test("the command behind a user's prefix tool is judged as if it stood alone", async (t) => {
  const gate = await startGate(t);
  await gate.addProject();
  await gate.addRule('CommandLine', 'git push', 'Denied');
  const agent = await gate.addAgent();
  const reads = ['shorten git status', 'with-env --quiet -- cat README.md', 'shorten rtk ls'];
  await assertAll(agent, 'AskUser', reads);

  await gate.board('PUT', '/api/policy', { prefixTools: ['shorten', 'with-env --quiet --'] });
  await gate.board('PUT', '/api/policy', { script: '' });
  await assertAll(agent, 'Allowed', reads);
  await assertAll(agent, 'Denied', [
    'shorten git push',
    'rtk git push',
    'rtk proxy git push',
    'rtk err "ls; git push"',
  ]);
  await assertAll(agent, 'AskUser', [
    'shorten',
    'shorten cat .env',
    'shorten --exec ./a ls',
    'shorten $TOOL',
    './shorten ls',
    'with-env ls',
    'LD_PRELOAD=a.so shorten ls',
  ]);
});

test('a known program, or anything but plain words, is refused as a prefix tool', async (t) => {
  const gate = await startGate(t);
  const save = (tool) => gate.board('PUT', '/api/policy', { prefixTools: [tool] });
  await assert.rejects(save('sudo'), /400.*already knows/);
  for (const tool of ['./shorten', 'shorten *', 'a; b']) await assert.rejects(save(tool), /400.*plain words/);
  assert.deepEqual((await gate.board('GET', '/api/policy')).prefixTools, []);
});
