// These use the build, as a user of the package would.
import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { mkdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { scratchEnvironment } from '../../support/cli.ts';
import { ROOT, scratchFolder, startGate } from '../../support/gate.ts';

const run = (program, args, options) =>
  new Promise((resolve) =>
    execFile(program, args, options, (error, stdout, stderr) => resolve({ code: error?.code ?? 0, stdout, stderr })),
  );

function dependentProject(files) {
  const folder = scratchFolder({ 'package.json': '{ "type": "module" }', ...files });
  mkdirSync(join(folder, 'node_modules'));
  symlinkSync(ROOT, join(folder, 'node_modules/assent'));
  return folder;
}

for (const [program, example] of [
  [process.execPath, 'agent.ts'],
  ['python3', 'agent.py'],
  ['sh', 'agent.sh'],
]) {
  test(`examples/${example} reads a file only while Assent allows it`, async (t) => {
    const env = scratchEnvironment();
    const gate = await startGate(t, { folder: env.ASSENT_HOME });
    const open = 'a "quoted" \\ 笔记.txt';
    const cwd = scratchFolder({ [open]: 'open text', 'closed.txt': 'closed text' });
    await gate.addRule('FileAccess', join(cwd, 'closed.txt'), 'Denied', { description: 'Keep out' });
    env.ASSENT_AGENT_KEY = (await gate.addAgent()).key;
    if (program !== process.execPath) env.ASSENT_URL = gate.url;
    const read = (name) => run(program, [join(ROOT, 'examples', example), name], { cwd, env });

    assert.deepEqual(await read(open), { code: 0, stdout: 'open text', stderr: '' });
    const denied = await read('closed.txt');
    assert.deepEqual([denied.code, denied.stdout], [1, '']);
    assert.match(denied.stderr, /Keep out/);
    await gate.gate.close();
    const down = await read(open);
    assert.deepEqual([down.code, down.stdout], [1, '']);
    assert.match(down.stderr, /Denied: Assent/);
  });
}

test('importing the package loads neither SQLite nor Electron', async () => {
  const cwd = dependentProject({
    'main.js': `
      import { registerHooks } from 'node:module';
      registerHooks({ resolve: (name, context, next) => (console.log(name), next(name, context)) });
      console.log(Object.keys(await import('assent')).join());`,
  });
  const { stdout } = await run(process.execPath, ['main.js'], { cwd, env: scratchEnvironment() });
  assert.match(stdout, /^PermissionDenied,check,evaluate,guard$/m);
  assert.doesNotMatch(stdout, /sqlite|electron/i);
});

test("the package's declarations type a dependent project", async () => {
  const cwd = dependentProject({
    'main.ts': `
      import { check, guard } from 'assent';
      const size = guard((path: string) => path.length, (resource) => ({ permissionType: 'FileAccess', resource }));
      export const length: number = await size('a');
      // @ts-expect-error It takes a string.
      await size(1);
      // @ts-expect-error A check never ends in a question.
      export const asks = (await check({ permissionType: 'Function', resource: 'a' })).result === 'AskUser';`,
  });
  const tsc = join(ROOT, 'node_modules/typescript/bin/tsc');
  const flags = ['--noEmit', '--strict', '--skipDefaultLibCheck', '--module', 'nodenext', '--target', 'es2022'];
  assert.deepEqual(await run(process.execPath, [tsc, ...flags, 'main.ts'], { cwd }), {
    code: 0,
    stdout: '',
    stderr: '',
  });
});
