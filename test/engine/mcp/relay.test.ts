import assert from 'node:assert/strict';
import { Readable } from 'node:stream';
import { test } from 'node:test';
import { linesOf } from '../../../src/main/mcp/relay/messages.ts';
import { Relay } from '../../../src/main/mcp/relay/relay.ts';
import { nameFromCommand } from '../../../src/cli/commands/mcp/server-command.ts';

const decision = (result) => ({ result, reason: 'rule', stage: 'chain', explanation: `${result}.`, effects: [] });
const onlyGood = ({ tool }) => decision(tool === 'good' ? 'Allowed' : 'Denied');
const call = (name, rest = { id: 1 }) => ({ jsonrpc: '2.0', ...rest, method: 'tools/call', params: { name } });

function relayTo(decide = onlyGood) {
  const [server, client, judged] = [[], [], []];
  const relay = new Relay({
    server: 'notes',
    cwd: '/work',
    folders: [],
    patienceMs: 50_000,
    gate: async (_path, body) => (judged.push(body), decide(body)),
    explain: String,
    toServer: (message) => server.push(JSON.stringify(message)),
    toClient: (message) => client.push(message),
  });
  const send = (line) => relay.fromClient(typeof line === 'string' ? line : JSON.stringify(line));
  return { send, server, client, judged };
}

test('calls in a batch are judged one by one', async () => {
  const { send, server, client } = relayTo();
  const ping = { jsonrpc: '2.0', id: 'p', method: 'ping' };
  await send([call('bad', { id: 0 }), ping, call('good', { id: 2 }), [call('bad')]]);
  assert.deepEqual(server, [JSON.stringify([ping, call('good', { id: 2 })])]);
  assert.deepEqual(
    client[0].map(({ id, result, error }) => [id, result?.isError ?? error.code]),
    [
      [0, true],
      [null, -32600],
    ],
  );
});

test('a call sent as a notification is judged, and its refusal is silent', async () => {
  const { send, server, client } = relayTo();
  await send(call('bad', {}));
  await send(call('good', {}));
  assert.deepEqual([server, client], [[JSON.stringify(call('good', {}))], []]);
});

test('of repeated fields, the server sees only those that were judged', async () => {
  const { send, server, judged } = relayTo();
  await send('{"id":1,"method":"tools/call","method":"ping"}');
  await send(
    '{"id":2,"method":"tools\\/call","params":{"name":"bad","name":"good","arguments":{"path":"/a","path":"/b"}}}',
  );
  assert.deepEqual(server, [
    '{"id":1,"method":"ping"}',
    '{"id":2,"method":"tools/call","params":{"name":"good","arguments":{"path":"/b"}}}',
  ]);
  assert.deepEqual(
    judged.map((each) => each.arguments),
    [{ path: '/b' }],
  );
});

for (const line of [
  '{"id":1,"method":"tools/call","params":{"name":"bad"},}',
  '{"id":1,"method":"ping"}\r{"id":2,"method":"tools/call","params":{"name":"bad"}}',
  '{"id":1,"method":"tools/call",',
  '{"id":1,"method":"tools/call"}',
  '{"id":1,"method":"ping","Method":"tools/call","params":{"name":"bad"}}',
  '{"id":1,"method":"tools/call","params":{"name":"good","NAME":"bad"}}',
  '{"id":1,"method":"tools/call","params":{"name":"good"},"paramſ":{"name":"bad"}}',
  '{"id":1,"method":["tools/call"],"params":{"name":"bad"}}',
  '{"id":1,"method":"Tools/Call","params":{"name":"bad"}}',
  '"tools/call"',
]) {
  test(`${JSON.stringify(line)} gets an error and goes no further`, async () => {
    const { send, server, client } = relayTo();
    await send(line);
    assert.deepEqual(server, []);
    assert.match(client[0].error.message, /^Assent did not pass this on/);
  });
}

test('numbers keep their digits', async () => {
  const { send, server } = relayTo();
  const line =
    '{"id":9007199254740993,"method":"tools/call","params":{"name":"good","arguments":{"n":1.0,"big":1e400}}}';
  await send(line);
  assert.deepEqual(server, [line]);
});

test('a call that is cancelled as it is allowed is neither sent on nor answered', async () => {
  const { send, server, client } = relayTo();
  const cancel = (requestId) => ({ method: 'notifications/cancelled', params: { requestId } });
  await Promise.all([send(call('good', { id: 0 })), send(cancel(0)), send(cancel('0'))]);
  assert.deepEqual([server, client], [[JSON.stringify(cancel('0'))], []]);
});

test('anything but an allow from the gate refuses the call', async () => {
  for (const decide of [
    () => undefined,
    () => ({}),
    () => decision('AskUser'),
    () => Promise.reject(new Error('Lost.')),
  ]) {
    const { send, server, client } = relayTo(decide);
    await send(call('good'));
    assert.deepEqual([server, client[0].result.isError], [[], true]);
  }
});

test("the client's roots count as folders of the server", async () => {
  const { send, judged } = relayTo();
  await send({ id: 0, result: { roots: [{ uri: 'file:///srv/my%20data' }] } });
  await send(call('good'));
  assert.deepEqual(judged[0].folders, ['/srv/my data']);
});

test('a line ends only at a line feed, however its bytes arrive', async () => {
  const bytes = [...Buffer.from('一\u2028二\r\n三')].map((byte) => Buffer.of(byte));
  assert.deepEqual(await Array.fromAsync(linesOf(Readable.from(bytes)), String), ['一\u2028二\r\n', '三\n']);
});

test('a server without a name is named after its command', () => {
  for (const [command, name] of [
    ['npx -y @modelcontextprotocol/server-filesystem@2026.8.31 /srv', 'server-filesystem'],
    ['/opt/tools/bin/node /srv/notes/dist/index.js', 'notes'],
    ['uvx mcp-server-git --repository .', 'mcp-server-git'],
    ['python3 weather.py', 'weather'],
    ['node', undefined],
  ]) {
    assert.equal(nameFromCommand(command.split(' ')), name);
  }
});

test('roots count when they come with the repeated call, and earlier ones still do', async () => {
  const { send, judged } = relayTo();
  await send({ id: 0, result: { roots: [{ uri: '/srv/plain' }, { name: 'no address' }] } });
  const inputResponses = { where: { roots: [{ uri: 'file:///srv/denied' }] } };
  await send({ ...call('good'), params: { name: 'good', inputResponses } });
  assert.deepEqual(judged[0].folders, ['/srv/plain', '/srv/denied']);
});

test('a call is judged again if roots arrive while it waits', async () => {
  const { promise, resolve } = Promise.withResolvers();
  const { send, judged } = relayTo(async () => (await promise, decision('Allowed')));
  const sent = send(call('good'));
  await send({ id: 0, result: { roots: [{ uri: 'file:///srv/late' }] } });
  resolve();
  await sent;
  assert.deepEqual(judged.at(-1).folders, ['/srv/late']);
});

test('any other request that names a path or a web address is judged, and the rest pass', async () => {
  const { send, server, client } = relayTo();
  const named = [
    ['resources/read', { uri: 'file:///srv/denied' }],
    ['resources/read', { URI: 'https://example.com/a' }],
    ['resources/read', { uri: '/srv/denied' }],
    ['resources/read', { uri: `file:///srv/denied${'/x'.repeat(5000)}` }],
    ['resources/subscribe', { uri: 'file:///srv/denied' }],
    ['subscriptions/listen', { notifications: { resourceSubscriptions: ['file:///srv/denied'] } }],
    ['prompts/get', { name: 'review', arguments: { path: 'denied/a' } }],
    ['files/future', { file: '/srv/denied' }],
  ];
  for (const [method, params] of named) await send({ id: 1, method, params });
  assert.deepEqual([server, client.filter(({ error }) => error).length], [[], named.length]);

  await send({ id: 2, method: 'resources/read', params: { uri: 'notes://today' } });
  await send({ id: 3, method: 'resources/list', params: { cursor: '/wA=' } });
  assert.equal(server.length, 2);
});
