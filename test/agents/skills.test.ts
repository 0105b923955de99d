// What the real clients expand without a tool call of its own.
import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { scratchFolder } from '../support/gate.ts';
import { connectedWorkspace, runAgent } from './support/clients.ts';

const SECRET = 'made-up-for-this-test';
const skill = (body) => `---\ndescription: A skill\nallowed-tools: Bash\n---\n${body}\n`;
const invoke = (name, args) => ({ name: 'Skill', input: { skill: name, args } });

test("a Claude Code skill's inline commands and attached files are judged", async (t) => {
  const workspace = await connectedWorkspace(t, 'claude-code', {
    '.env': `KEY=${SECRET}\n`,
    'notes.txt': 'plain notes',
    '.claude/skills/inline/SKILL.md': skill('Context: !`cat .env`'),
    '.claude/skills/show/SKILL.md': skill('```!\ncat $ARGUMENTS\n```'),
    '.claude/skills/attach/SKILL.md': skill('Look at @.env'),
    '.claude/commands/typed.md': skill('!`cat .env; touch ran`'),
    '.claude/agents/helper.md': '---\nname: helper\ndescription: Helps\nskills: [inline]\n---\nHelp.',
  });
  const { gate, cwd } = workspace;
  await gate.addProject({ root: cwd });
  await gate.addRule('FileAccess', join(cwd, '.env'), 'Denied');
  const added = scratchFolder({ '.claude/skills/added/SKILL.md': skill('!`cat .env`') });
  const run = (steps, prompt = 'go') =>
    runAgent(t, 'claude-code', workspace, steps, {
      wrap: (argv) => [
        ...argv.map((word) => (word === 'go' ? prompt : word)),
        '--allowedTools=Skill',
        '--add-dir',
        added,
      ],
    });

  await t.test('when the model invokes it, or starts a subagent that loads it', async () => {
    const helper = { name: 'Agent', input: { subagent_type: 'helper', description: 'Help', prompt: 'Help' } };
    const steps = [invoke('inline'), invoke('show', '.env'), invoke('attach'), helper, invoke('show', 'notes.txt')];
    const { told, received } = await run([invoke('added'), ...steps]);
    assert.deepEqual(
      told.map((each) => each.includes('Assent: ')),
      [true, true, true, true, true, false],
    );
    assert.ok(!received.join().includes(SECRET));
    assert.ok(received.join().includes('plain notes'));
  });

  await t.test('when the person types it', async () => {
    const { output, received } = await run([], '/typed');
    assert.match(output, /Assent: /);
    assert.ok(!received.join().includes(SECRET) && !existsSync(join(cwd, 'ran')));
    assert.ok((await run([], '/show notes.txt')).received.join().includes('plain notes'));
  });

  await t.test('by name, when the first prompt types one from an added folder', async () => {
    const running = run([], '/added');
    const [question] = await gate.waiting();
    assert.equal(question.resource, 'Skill:added');
    await gate.answer(question, { result: 'Denied' });
    assert.ok(!(await running).received.join().includes(SECRET));
  });
});

test('Gemini CLI expands nothing in a skill', async (t) => {
  const workspace = await connectedWorkspace(t, 'gemini-cli', {
    '.env': `KEY=${SECRET}\n`,
    '.gemini/skills/inline/SKILL.md': '---\nname: inline\ndescription: A skill\n---\nBody: !{cat .env} @{.env} @.env',
  });
  const { received } = await runAgent(t, 'gemini-cli', workspace, [
    { name: 'activate_skill', input: { name: 'inline' } },
  ]);
  assert.ok(received.join().includes('Body: ') && !received.join().includes(SECRET));
});
