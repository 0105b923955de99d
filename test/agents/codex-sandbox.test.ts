// The real Codex with its sandbox on, which it asks to leave in a second hook event.
import assert from 'node:assert/strict';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { connectedWorkspace, runAgent } from './support/clients.ts';

const escalated = (cmd) => ({ cmd, sandbox_permissions: 'require_escalated', justification: 'It writes a file' });
const mentionsSandbox = ({ effects }) => effects.some(({ summary }) => summary === 'leaves_sandbox');

test('Codex and its sandbox', async (t) => {
  const workspace = await connectedWorkspace(t, 'codex');
  const { gate, cwd } = workspace;
  await gate.board('PUT', '/api/policy', { packs: [] });

  /** Makes one call, gives one answer, and checks that nothing else was asked. */
  async function askedOnce(step, result, model = 'gpt-5.5') {
    const answers = async () => (await gate.audit()).filter(({ stage }) => stage === 'approval').length;
    const before = await answers();
    const wrap = ([codex, ...args]) => [codex, '--model', model, ...args];
    const running = runAgent(t, 'codex', workspace, [step], { guarded: true, wrap });
    const [question] = await gate.waiting();
    await gate.answer(question, { result });
    const { told } = await running;
    assert.equal(await answers(), before + 1);
    return { question, told };
  }

  await t.test('a request to leave it is one question, which says so', async () => {
    const { question } = await askedOnce({ name: 'exec_command', input: escalated('touch outside') }, 'Allowed');
    assert.ok(mentionsSandbox(question));
    assert.ok(existsSync(join(cwd, 'outside')));
  });

  await t.test('a command that stays inside is not said to leave, and an allow does not lift it', async () => {
    const { question } = await askedOnce({ name: 'exec_command', input: { cmd: 'touch inside' } }, 'Allowed');
    assert.ok(!mentionsSandbox(question));
    assert.ok(!existsSync(join(cwd, 'inside')));
  });

  await t.test('code mode is told apart in the same way', async () => {
    const script = (input) => ({ name: 'exec', input: `text(await tools.exec_command(${JSON.stringify(input)}))` });
    const leaving = await askedOnce(script(escalated('touch scripted')), 'Allowed', 'gpt-6.2-sol');
    assert.ok(mentionsSandbox(leaving.question));
    assert.ok(existsSync(join(cwd, 'scripted')));
    const staying = await askedOnce(script({ cmd: 'touch held' }), 'Allowed', 'gpt-6.2-sol');
    assert.ok(!mentionsSandbox(staying.question));
  });

  await t.test('a patch that the sandbox would refuse is one question', async () => {
    const input = '*** Begin Patch\n*** Add File: note.txt\n+hello\n*** End Patch\n';
    const { question } = await askedOnce({ name: 'apply_patch', input }, 'Allowed');
    assert.ok(mentionsSandbox(question));
    assert.equal(readFileSync(join(cwd, 'note.txt'), 'utf8'), 'hello\n');
  });

  await t.test('a rule that allows the command does not lift it', async () => {
    await gate.addRule('CommandLine', 'mkdir', 'Allowed', { coversCurators: true });
    await gate.addRule('FileAccess', cwd, 'Allowed', { coversCurators: true });
    const { question, told } = await askedOnce({ name: 'exec_command', input: escalated('mkdir ruled') }, 'Denied');
    assert.deepEqual(
      question.effects.filter(({ result }) => result === 'AskUser').map(({ summary }) => summary),
      ['leaves_sandbox'],
    );
    assert.match(told[0], /The person denied this/);
    assert.ok(!existsSync(join(cwd, 'ruled')));
  });
});
