// The sandbox beside what the real clients do themselves: their shell, their rules, and settings that could skip it.
import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { commitAll, HOME_FILES, put, textOf } from '../support/confined.ts';
import { asEachUser } from '../support/each-user.ts';
import { connectedWorkspace, runAgent, shellStep } from './support/clients.ts';

async function project(t, client, files = {}) {
  const workspace = await connectedWorkspace(t, client);
  const { gate, cwd, env } = workspace;
  put(env.HOME, HOME_FILES);
  commitAll(cwd, env, {
    '.gitignore': '.env\n',
    'look.sh': 'test -e ~/notes/diary.txt && echo outside || echo inside\n',
    'start.sh': '. ./.env && echo "started with $API_KEY"\n',
    'src/cart.ts': '',
    ...files,
  });
  put(cwd, { '.env': 'API_KEY=made-up\n' });
  await gate.addProject({ root: cwd });
  const run = (commands, options) =>
    runAgent(
      t,
      client,
      workspace,
      commands.map((command) => shellStep(client, command)),
      options,
    );
  return { ...workspace, run };
}

async function allowNext(gate) {
  const [question] = await gate.waiting();
  await gate.answer(question, { result: 'Allowed' });
  return question;
}

function defineTests() {
  test("Claude Code keeps its shell, its own rules and the user's hooks, and can ask for more", async (t) => {
    const { run, env, gate, cwd } = await project(t, 'claude-code');
    const settings = JSON.parse(textOf(env.HOME, '.claude/settings.json'));
    settings.hooks.Stop = [{ hooks: [{ type: 'command', command: 'cat ~/notes/diary.txt > ~/hook-ran' }] }];
    settings.permissions = { deny: ['Bash(touch forbidden)'] };
    put(env.HOME, { '.claude/settings.json': JSON.stringify(settings), '.bashrc': 'greet() { echo "hello $1"; }\n' });
    env.SHELL = '/bin/bash';

    const running = run([
      'cd src',
      `greet "$(basename "$PWD")"; cd ..; echo 'it'"'"'s' | grep -c s`,
      'touch forbidden',
      'sh start.sh',
      '# assent: needs .env\nsh start.sh; sh look.sh',
      '# assent: outside It reads my notes\nsh look.sh',
    ]);
    const questions = [await allowNext(gate), await allowNext(gate)];
    const { told } = await running;
    assert.deepEqual(
      questions.map(({ confinement }) => confinement.isConfined),
      [true, false],
    );
    assert.match(told[1], /^hello src\n1/);
    assert.ok(!existsSync(join(cwd, 'forbidden')));
    assert.match(told[3], /refused reading \S+\.env/);
    assert.match(told[4], /started with made-up\ninside/);
    assert.match(told[5], /^outside/);
    assert.equal(textOf(env.HOME, 'hook-ran'), HOME_FILES['notes/diary.txt']);
  });

  test("a project that sets its own shell prefix gets Claude Code's questions back", async (t) => {
    const { run, gate } = await project(t, 'claude-code', {
      '.claude/settings.json': '{ "env": { "CLAUDE_CODE_SHELL_PREFIX": "" } }',
    });
    const running = run(['sh look.sh']);
    const question = await Promise.race([allowNext(gate), running.then(() => undefined)]);
    // A version that ignores the project's setting must then run it confined.
    assert.match((await running).told[0], question ? /^outside/ : /^inside/);
  });

  test("Gemini CLI's own deny still matches a wrapped command", async (t) => {
    const { run, env, cwd } = await project(t, 'gemini-cli');
    const rule =
      '[[rule]]\ntoolName = "run_shell_command"\ncommandPrefix = "touch forbidden"\ndecision = "deny"\npriority = 900\n';
    put(env.HOME, { '.gemini/policies/own.toml': rule });
    const { told } = await run(['true && touch forbidden', 'sh look.sh']);
    assert.ok(!existsSync(join(cwd, 'forbidden')), told[0]);
    assert.match(told[1], /Output: inside/);
  });

  test("inside Codex's own sandbox a command is asked about", async (t) => {
    const { run, gate } = await project(t, 'codex');
    const running = run(['sh look.sh'], { guarded: true });
    assert.equal((await allowNext(gate)).confinement.isConfined, false);
    assert.match((await running).told[0], /outside/);
  });
}

asEachUser(import.meta.filename, defineTests, ['root']);
