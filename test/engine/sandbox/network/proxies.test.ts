import assert from 'node:assert/strict';
import { test } from 'node:test';
import { CommandConnections } from '../../../../src/main/sandbox/network/command-connections.ts';
import { findRoute } from '../../../../src/main/sandbox/network/route.ts';
import { until } from '../../../support/gate.ts';
import { CURL, hostServer, onLinux, standInJudge, startNetwork } from './support.ts';

const WAYS = { plain: CURL, tunnel: `${CURL} -p`, socks: `${CURL} -x "$SOCKS_PROXY"` };
const askAboutNames = () => standInJudge(({ host }) => (host.endsWith('.test') ? 'AskUser' : 'Allowed'));

/** Resolves every name to this machine's loopback, and lists the names it was asked. */
function loopbackResolver() {
  const names = [];
  return { names, resolve: async (name) => (names.push(name), ['127.0.0.1']) };
}

test('each proxy carries an allowed connection, and refuses another without resolving its name', onLinux, async (t) => {
  const { names, resolve } = loopbackResolver();
  const { run } = startNetwork(t, { resolve });
  const { port } = await hostServer(t, 'api');
  for (const curl of Object.values(WAYS)) {
    const judge = standInJudge(({ host }) => (host === 'denied.test' ? 'Denied' : 'Allowed'));
    assert.equal((await run(`${curl} API.test.:${port} api.test:${port}`, { judge })).stdout, 'apiapi');
    const { code, notes } = await run(`${curl} -f denied.test:${port}`, { judge });
    assert.notEqual(code, 0);
    assert.equal(notes[0], `Assent refused a connection to denied.test:${port}. It is Denied.`);
    assert.match(notes[1], /ask the person/);
    assert.deepEqual(judge.recorded, [
      `Allowed api.test:${port}`,
      `Allowed 127.0.0.1:${port}`,
      `Denied denied.test:${port}`,
    ]);
  }
  assert.deepEqual([...new Set(names)], ['api.test']);
});

test('parallel connections wait on one question, whose answer holds for that command alone', onLinux, async (t) => {
  const { names, resolve } = loopbackResolver();
  const { run } = startNetwork(t, { resolve });
  const { port } = await hostServer(t, 'api');
  const line = `${Object.values(WAYS)
    .map((curl) => `${curl} -f api.test:${port} &`)
    .join(' ')} wait; ${CURL} -f api.test:${port}`;
  const [first, second] = [askAboutNames(), askAboutNames()];
  const [allowed, denied] = [run(line, { judge: first }), run(line, { judge: second })];
  await until(() => first.questions.length && second.questions.length);
  assert.deepEqual(names, []);

  first.questions[0].answer('Allowed');
  assert.equal((await allowed).stdout, 'api'.repeat(4));
  second.questions[0].answer('Denied');
  assert.equal((await denied).stdout, '');
  assert.deepEqual([first.questions.length, second.questions.length], [1, 1]);
});

test('a question is withdrawn with its command, unless a background process still waits', onLinux, async (t) => {
  const { run } = startNetwork(t, loopbackResolver());
  const server = await hostServer(t, 'api');
  const judge = askAboutNames();
  const { notes } = await run(`curl -sp --max-time 2 api.test:${server.port}`, { judge });
  assert.match(notes[0], /ended before the person answered/);
  await until(() => judge.questions[0].signal.aborted);

  await run(`${CURL} -p api.test:${server.port} >/dev/null 2>&1 &`, { judge });
  (await until(() => judge.questions[1])).answer('Allowed');
  await until(() => server.connections > 0);
});

test('a proxy serves nobody without the id of a command', onLinux, async (t) => {
  const { run } = startNetwork(t, loopbackResolver());
  const server = await hostServer(t, 'api');
  const judge = standInJudge(() => 'Allowed');
  for (const variable of ['HTTP_PROXY', 'SOCKS_PROXY'])
    for (const edit of ['s,//.*@,//,', 's,srt[^:]*,srt.0,', 's,srt[^:]*,srt,', 's,:[0-9a-f]*@,:0@,']) {
      const { code } = await run(`${CURL} -f -x "$(echo $${variable} | sed '${edit}')" api.test:${server.port}`, {
        judge,
      });
      assert.notEqual(code, 0);
    }
  assert.deepEqual([server.connections, judge.recorded], [0, []]);
});

test('the connection goes to the address that was judged, though the name then changes', onLinux, async (t) => {
  const judged = await hostServer(t, 'judged', { host: '127.0.0.21' });
  const other = await hostServer(t, 'other', { host: '127.0.0.22', port: judged.port });
  let answers;
  const { run } = startNetwork(t, { resolve: async () => [answers.shift() ?? '127.0.0.22'] });
  for (const curl of Object.values(WAYS)) {
    answers = ['127.0.0.21'];
    const judge = standInJudge(({ host }) => (host === '127.0.0.22' ? 'Denied' : 'Allowed'));
    const { stdout, notes } = await run(`${curl} -f api.test:${judged.port}; ${curl} -f api.test:${judged.port}`, {
      judge,
    });
    assert.equal(stdout, 'judged');
    assert.match(notes[0], /api\.test \(127\.0\.0\.22:/);
  }
  assert.equal(other.connections, 0);
});

test("the user's upstream proxy carries what is allowed, but not a name that is local", onLinux, async (t) => {
  const [upstream, local] = [await hostServer(t, 'upstream'), await hostServer(t, 'local')];
  const tunnels = [];
  upstream.server.on('connect', ({ url }, socket) => {
    tunnels.push(url);
    socket.write('HTTP/1.1 200 OK\r\n\r\n');
    socket.once('data', () => socket.end('HTTP/1.0 200 OK\r\n\r\nupstream'));
  });
  const { run } = startNetwork(t, {
    environment: { http_proxy: `http://127.0.0.1:${upstream.port}` },
    resolve: async (name) => (name === 'local.test' ? ['127.0.0.1'] : []),
  });
  const judge = standInJudge(({ host }) => (host === 'denied.test' ? 'Denied' : 'Allowed'));
  for (const curl of Object.values(WAYS))
    assert.equal(
      (await run(`${curl} -f api.test denied.test local.test:${local.port}`, { judge })).stdout,
      'upstreamlocal',
    );
  assert.deepEqual(tunnels, ['api.test:80', 'api.test:80']);
});

// These only find a route. Nothing connects to it.
const never = new AbortController().signal;
const routeTo = (addresses, judge) =>
  findRoute(new CommandConnections(judge, [], []), { host: 'api.test', port: 443 }, async () => addresses, never);
const onlyNames = () => standInJudge(({ host }) => (host === 'api.test' ? 'Allowed' : 'Denied'));

test('a name that resolves to a local address is judged as that address', async () => {
  const local = `127.0.0.1 0.0.0.0 10.1.2.3 172.16.0.1 192.168.1.1 169.254.0.7 100.64.0.1 ::1 :: fe80::1 fd12::1
    ::ffff:10.1.2.3 64:ff9b::a01:203 2002:a01:203::1`;
  for (const address of local.split(/\s+/)) {
    const judge = onlyNames();
    assert.equal((await routeTo([address], judge)).isAllowed, false, address);
    assert.ok(judge.recorded[1].includes(address), address);
  }
});

test('of mixed addresses only the outside ones are used, with no second judgement', async () => {
  const outside = ['93.184.215.14', '2606:2800:21f::1', '198.18.0.9'];
  const route = await routeTo(['10.1.2.3', ...outside, '::1'], onlyNames());
  assert.deepEqual(route, { isAllowed: true, addresses: outside, isLocal: false });
});

test('a new deny or allow applies to the next connection of a running command', async () => {
  let verdict = 'AskUser';
  const judge = standInJudge(() => verdict);
  const connections = new CommandConnections(judge, [], []);
  const admits = async () => (await connections.admit({ host: 'api.test', port: 443 }, never)).isAllowed;
  const asked = admits();
  (await until(() => judge.questions[0])).answer('Allowed');
  assert.deepEqual([await asked, await admits()], [true, true]);
  verdict = 'Denied';
  assert.deepEqual([await admits(), await admits()], [false, false]);
  verdict = 'Allowed';
  assert.equal(await admits(), true);
  assert.deepEqual(
    judge.recorded,
    ['Allowed', 'Denied', 'Allowed'].map((result) => `${result} api.test:443`),
  );
});

test('a host that was allowed with the line needs no question, but a deny and an error still refuse', async () => {
  const admits = async (verdictOf) => {
    const connections = new CommandConnections(standInJudge(verdictOf), [{ host: 'api.test' }], []);
    return (await connections.admit({ host: 'api.test', port: 443 }, never)).isAllowed;
  };
  assert.equal(await admits(() => 'AskUser'), true);
  assert.equal(await admits(() => 'Denied'), false);
  assert.equal(await admits(() => assert.fail('the store is closed')), false);
});
