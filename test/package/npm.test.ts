// Assent installed by npm, which needs its registry. npm runs on the system's Node, however old, and Assent on this one.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { cpSync, existsSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { createInterface } from 'node:readline';
import { test } from 'node:test';
import { scratchEnvironment } from '../support/cli.ts';
import { ROOT, driveGate, scratchFolder } from '../support/gate.ts';
import { VERSION, assertAnswerReachesHook, assertProtected, assertScriptRuns, output, start } from './support.ts';

const folders = process.env.PATH.split(delimiter);
const SYSTEM_PATH = folders.filter((folder) => !folder.endsWith('node_modules/.bin')).join(delimiter);

/** As typed in a shell, without what the `npm run` around this test says of itself. */
function npm(cwd, ...args) {
  const outside = Object.entries(process.env).filter(([name]) => !/^npm_(?!config_)|^npm_config_local/.test(name));
  return output('npm', [...args, '--loglevel=error'], {
    cwd,
    env: { ...Object.fromEntries(outside), PATH: SYSTEM_PATH },
  });
}

/** A repository of the working tree as it is now, with nothing built or installed. */
async function newRepository() {
  const folder = scratchFolder();
  const files = await output('git', ['ls-files', '--cached', '--others', '--exclude-standard'], { cwd: ROOT });
  for (const file of files.split('\n')) if (existsSync(join(ROOT, file))) cpSync(join(ROOT, file), join(folder, file));
  const git = (...args) => output('git', args, { cwd: folder, env: scratchEnvironment() });
  await git('init');
  await git('add', '--all');
  await git('-c', 'user.name=Test', '-c', 'user.email=test@example.com', 'commit', '--message', 'Assent');
  return folder;
}

async function assertServes(t, program, packageFolder) {
  const env = scratchEnvironment({ PATH: [dirname(process.execPath), SYSTEM_PATH].join(delimiter) });
  const { child } = start(t, program, ['serve', '--port', '0', '--json'], env);
  const ended = once(child, 'exit').then(() => assert.fail('assent serve ended before it was ready'));
  const [line] = await Promise.race([once(createInterface({ input: child.stdout }), 'line'), ended]);
  const { url, boardKey } = JSON.parse(line);
  const gate = driveGate(url, boardKey);

  await output(program, ['connect', 'claude-code', '--yes'], { env: { ...env, ASSENT_BOARD_KEY: boardKey } });
  await assertAnswerReachesHook(gate, env, 'git push origin main');
  await assertScriptRuns(gate);
  await assertProtected(gate, [join(packageFolder, 'package.json'), join(packageFolder, 'node_modules/zod/index.js')]);
  assert.match(await (await fetch(url)).text(), /<script type="module"/);
  return { gate, env };
}

test('from npm pack, installed globally', async (t) => {
  const prefix = scratchFolder();
  await npm(ROOT, 'pack', '--pack-destination', prefix);
  await npm(prefix, 'install', '--global', '--prefix', prefix, `./assent-${VERSION}.tgz`);
  const program = join(prefix, 'bin/assent');
  await assertServes(t, program, join(prefix, 'lib/node_modules/assent'));

  const sentence = { code: 1, stderr: /^Assent needs Node 22\b[^\n]*\n$/ };
  await t.test('a Node without the Node-API that SQLite needs gets a sentence', async () => {
    const pretend = `data:text/javascript,Object.defineProperty(process.versions, 'napi', { value: '9' })`;
    const env = scratchEnvironment();
    await assert.rejects(output(process.execPath, ['--import', pretend, program, 'serve'], { env }), sentence);
  });

  const env = scratchEnvironment({ PATH: SYSTEM_PATH });
  const skip = Number(await output('node', ['-p', 'process.versions.napi'], { env })) >= 10 && 'it is new enough';
  await t.test("so does the system's Node", { skip }, () =>
    assert.rejects(output(program, ['serve'], { env }), sentence),
  );
});

test('from a git URL, into a project that imports it', async (t) => {
  const project = scratchFolder({
    'package.json': '{ "private": true }',
    'agent.mjs': `import { evaluate } from 'assent';
      console.log((await evaluate({ permissionType: 'CommandLine', resource: 'git push' })).result);`,
  });
  await npm(project, 'install', `git+file://${await newRepository()}`);
  const modules = join(project, 'node_modules');
  const { gate, env } = await assertServes(t, join(modules, '.bin/assent'), join(modules, 'assent'));

  const { key } = await gate.addAgent();
  const printed = await output('node', ['agent.mjs'], { cwd: project, env: { ...env, ASSENT_AGENT_KEY: key } });
  assert.equal(printed, 'AskUser');
  assert.ok(existsSync(join(modules, 'assent/out/main/library.d.ts')));
});

test('a plain install in a checkout neither builds nor fetches a Node', async () => {
  const checkout = await newRepository();
  await npm(checkout, 'ci', '--omit=dev');
  assert.deepEqual(
    ['node_modules', 'out', '.tools'].filter((name) => existsSync(join(checkout, name))),
    ['node_modules'],
  );
});
