// How a confined command starts, runs beside others, and ends.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { closeSync, existsSync, linkSync, mkdirSync, openSync, renameSync, rmSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { test } from 'node:test';
import { english } from '../../../src/shared/messages/index.ts';
import { diagnose } from '../../../src/main/sandbox/self-test.ts';
import { confinedProject, finished, put, textOf, widening } from '../../support/confined.ts';
import { scratchFolder, until } from '../../support/gate.ts';

/** Waits for a file, does the work, and says so. */
const inBackground = (signal, work) =>
  `(until [ -e ${signal} ]; do sleep 0.05; done; ${work}; touch ${signal}.done; sleep 600) >/dev/null 2>&1 &`;

test('a ticket starts its own command, once', async (t) => {
  const { sandbox, ticketFor, root, env } = await confinedProject(t);
  const start = (ticket, line) => finished(sandbox.commandLine(ticket, line), { cwd: root, env });
  const line = 'echo ran >> count';
  const ticket = await ticketFor(line);
  const codes = (await Promise.all([start(ticket, line), start(ticket, line)])).map(({ code }) => code);
  assert.deepEqual(codes.sort(), [0, 126]);
  assert.equal((await start(await ticketFor('true'), line)).code, 126);
  assert.equal((await start('made-up', line)).code, 126);
  assert.equal(textOf(root, 'count'), 'ran\n');
});

test('input, output, exit codes and Ctrl+C pass, and no other descriptor does', async (t) => {
  const { run, root, home, env, sandbox, ticketFor } = await confinedProject(t);
  const failed = await run('echo out; echo err >&2; exit 3');
  assert.deepEqual([failed.code, failed.stdout, failed.stderr], [3, 'out\n', 'err\n']);
  assert.match((await run('echo (')).stderr, /syntax error/);

  const [line, folder] = ['cat; ls /proc/$$/fd; :', openSync(home, 'r')];
  t.after(() => closeSync(folder));
  const stdio = ['pipe', 'pipe', 'pipe', 'ignore', 'ignore', 'ignore', 'ignore', folder];
  const onStart = ({ stdin }) => stdin.end('typed\n');
  const piped = await finished(sandbox.commandLine(await ticketFor(line), line, true), {
    cwd: root,
    env,
    stdio,
    onStart,
  });
  assert.equal(piped.output, 'typed\n0\n1\n2\n');

  for (const [name, target] of [
    ['group', (pid) => -pid],
    ['wrapper', (pid) => pid],
  ]) {
    const onStart = async ({ pid }) => (
      await until(() => textOf(root, name) === ''),
      process.kill(target(pid), 'SIGINT')
    );
    // A second signal would run the trap again while it tidies.
    const { code, stdout } = await run(
      `trap 'echo caught; sleep 0.6; exit 7' INT; sleep 0.1; touch ${name}; while :; do sleep 0.05; done`,
      { onStart },
    );
    assert.deepEqual([code, stdout], [7, 'caught\n']);
  }
});

test('secret variables and the sockets of other programs are withheld', async (t) => {
  const { run, succeeding, refusals, root } = await confinedProject(t);
  const env = {
    name: 'shop',
    GITHUB_TOKEN: 'made-up',
    PGPASSWORD: 'made-up',
    SSH_AUTH_SOCK: '/made-up',
    KEYBOARD: 'us',
  };
  const line = 'echo "$name,$KEYBOARD,$GITHUB_TOKEN,$PGPASSWORD,$SSH_AUTH_SOCK"';
  assert.equal((await run(line, { env })).stdout, 'shop,us,,,\n');
  assert.deepEqual(refusals.map(({ path }) => path).sort(), ['$GITHUB_TOKEN', '$PGPASSWORD', '$SSH_AUTH_SOCK']);
  const allowed = widening({ variables: ['GITHUB_TOKEN', 'SSH_AUTH_SOCK'] });
  assert.equal((await run(line, { env, ...allowed })).stdout, 'shop,us,made-up,,\n');

  const [daemon, editor, database] = [
    join(scratchFolder(), 'daemon'),
    join(root, 'editor.sock'),
    join(root, '.s.PGSQL.5432'),
  ];
  for (const path of [daemon, editor, database]) {
    const server = createServer((socket) => socket.end()).listen(path);
    t.after(() => server.close());
    await once(server, 'listening');
  }
  const connecting = (path) => `node -e 'require("net").connect("${path}")'`;
  await run(`node -e 'require("net").createServer((s) => s.end()).listen("own.sock")' >/dev/null 2>&1 &`);
  await until(() => existsSync(join(root, 'own.sock')));
  assert.deepEqual(
    await succeeding([daemon, editor, database, 'own.sock'].map(connecting)),
    [database, 'own.sock'].map(connecting),
  );
});

test('the model and the log are told what was refused, and of nothing else', async (t) => {
  const { run, refusals, root, home } = await confinedProject(t);
  put(root, { '.env': 'A=1\n' });
  const { stderr } = await run(
    'cat ~/notes/diary.txt; cat .env; echo x >> ~/.bashrc; echo x > .mcp.json; cat missing.txt ~/missing.txt',
  );
  assert.deepEqual(
    refusals.map(({ access, path }) => `${access} ${path.slice(home.length)}`),
    ['read /notes/diary.txt', 'read /shop/.env', 'write /.bashrc', 'write /shop/.mcp.json'],
  );
  assert.match(stderr, /Assent: The sandbox refused reading \S+\/\.env\.\n.*# assent: needs PATH/s);
  assert.doesNotMatch((await run('cat missing.txt')).output, /Assent/);

  put(root, { 'my notes/.env': 'A=1\n' });
  refusals.length = 0;
  await run(`sh -c '. "$0"/my*/.e*' "$PWD"`);
  assert.deepEqual(
    refusals.map(({ path }) => path),
    [join(root, 'my notes/.env')],
  );

  // In the C locale, programs print other letters as octal escapes.
  put(home, { 'notes/été.txt': '', 'notes/café': '' });
  refusals.length = 0;
  await run('cat ~/notes/été.txt ~/notes/café; mkdir ~/笔记', { env: { LC_ALL: 'C' } });
  assert.deepEqual(
    refusals.map(({ access, path }) => `${access} ${path.slice(home.length)}`),
    ['read /notes/été.txt', 'read /notes/café', 'write /笔记'],
  );
});

test('a refusal is reported every time when the output goes to a file', async (t) => {
  const { root, env, sandbox, ticketFor } = await confinedProject(t, { files: { 'start.sh': '. ./.env\n' } });
  put(root, { '.env': 'A=1\n' });
  const [line, folder] = ['sh start.sh', scratchFolder()];
  for (let round = 0; round < 40; round++) {
    const argv = sandbox.commandLine(await ticketFor(line), line);
    await finished(['sh', '-c', `exec "$@" >>${folder}/${round} 2>&1`, '-', ...argv], { cwd: root, env });
    assert.match(textOf(folder, String(round)), /refused reading \S+\.env/);
  }
});

test('background processes', async (t) => {
  const { run, root, env, sandbox, refusals, git } = await confinedProject(t);
  const trigger = async (signal) => (
    put(root, { [signal]: '' }),
    until(() => existsSync(join(root, `${signal}.done`)))
  );
  const ticking = (name) => `(while :; do echo >> ${name}; sleep 0.05; done) >/dev/null 2>&1 &`;

  await t.test('stay confined after later commands have come and gone', async () => {
    await run(inBackground('late', 'mkdir -p .claude; echo x > .claude/settings.json'));
    await run('true');
    await trigger('late');
    assert.equal(textOf(root, '.claude/settings.json'), undefined);
    assert.equal(git('status', '--porcelain'), '?? late\n?? late.done\n');
  });

  await t.test('cannot use a settings file that git has replaced', async () => {
    await run(inBackground('config', String.raw`printf '[core]\nfsmonitor = ./x\n' >> .git/config`));
    git('config', 'pull.rebase', 'true');
    await run('true');
    await trigger('config');
    await until(() => !textOf(root, '.git/config')?.includes('fsmonitor') && refusals.length > 0);
    assert.equal(git('config', 'pull.rebase'), 'true\n');
  });

  await t.test('cannot keep a path that gives control, at any depth', async () => {
    const paths = ['lefthook.yml', 'pkg/.claude/settings.json'];
    await run(inBackground('deep', `mkdir -p pkg/.claude; touch ${paths.join(' ')}`));
    await trigger('deep');
    await until(() => paths.every((path) => !existsSync(join(root, path))));
  });

  await t.test('leave alone what a checkout brings while they are busy', async () => {
    await run(inBackground('busy', ':'));
    put(root, { '.git/index.lock': '', 'web/.vscode/tasks.json': '{}' });
    execFileSync('git', ['add', 'web'], { cwd: root, env: { ...env, GIT_INDEX_FILE: '.git/next' } });
    renameSync(join(root, '.git/next'), join(root, '.git/index'));
    rmSync(join(root, '.git/index.lock'));
    await until(() => refusals.some(({ path }) => path.endsWith('web/.vscode/tasks.json')));
    assert.equal(textOf(root, 'web/.vscode/tasks.json'), '{}');
    await trigger('busy');
  });

  await t.test('leave alone what the person makes while they sleep, and later commands cannot change it', async () => {
    for (let time = 0; time < 2; time++) await run('true');
    put(root, { 'docs/.vscode/settings.json': '{}' });
    sandbox.beforeUnconfined({ writes: [join(root, '.mcp.json')], isCommand: false });
    put(root, { '.mcp.json': '{}' });
    const { stdout } = await run(
      '(echo x > docs/.vscode/settings.json; echo x > .mcp.json) 2>/dev/null; ls /proc/$$/fd; :',
    );
    assert.equal(stdout, '0\n1\n2\n');
    assert.deepEqual([textOf(root, 'docs/.vscode/settings.json'), textOf(root, '.mcp.json')], ['{}', '{}']);
  });

  await t.test('end with their session, and no other', async () => {
    await run(`setsid sh -c '${ticking('first')}'`);
    await run(ticking('second'), { sessionId: 'two' });
    const size = (name) => textOf(root, name)?.length ?? 0;
    const ticks = async () => {
      const from = size('second');
      await until(() => size('second') > from + 5);
      return size('first');
    };
    await until(() => size('first'));
    sandbox.stopSession('one');
    assert.equal(await ticks(), await ticks());
    sandbox.stopSession('two');
    await until(() => !existsSync(join(root, '.claude')));
  });
});

test('a package that is a hard link into a shared store is copied before it can be written', async (t) => {
  const { run, root, home } = await confinedProject(t, {
    homeFiles: { 'store/one': 'clean\n', 'store/two': 'clean\n' },
  });
  for (const name of ['one', 'two']) {
    mkdirSync(join(root, 'node_modules', name), { recursive: true });
    linkSync(join(home, 'store', name), join(root, 'node_modules', name, 'index.js'));
    assert.equal(
      (await run(`cd node_modules/${name}; echo changed >> index.js; cat index.js`)).output,
      'clean\nchanged\n',
    );
    assert.equal(textOf(home, 'store', name), 'clean\n');
  }
});

test('a profile can be described, and a sandbox that cannot start names its cure', async (t) => {
  const { sandbox, profileFor, root } = await confinedProject(t);
  put(root, { '.env': 'A=1\n' });
  const { write, read, none } = await sandbox.describe(await profileFor('npm test'));
  assert.ok(write.includes(root) && read.includes('/usr') && none.includes(join(root, '.env')));
  assert.ok(!existsSync(join(root, '.claude')));

  const cureWith = (files) => english(diagnose('No permissions', (path) => files[path]).cure);
  assert.match(cureWith({ '/.dockerenv': '' }), /--security-opt seccomp=unconfined/);
  assert.match(
    cureWith({ '/proc/sys/kernel/apparmor_restrict_unprivileged_userns': '1\n' }),
    /apparmor_restrict_unprivileged_userns=0/,
  );
  assert.match(cureWith({ '/proc/sys/user/max_user_namespaces': '0\n' }), /user\.max_user_namespaces=15000/);
});
