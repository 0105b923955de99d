import assert from 'node:assert/strict';
import { test } from 'node:test';
import { SHOP, command, file, network, startGate } from '../../support/gate.ts';

const AGENT_LIST = '/api/beings/tool-permissions';

async function setUp(t) {
  const gate = await startGate(t);
  const [agent, project] = [await gate.addAgent(), await gate.addProject()];
  return {
    ...gate,
    agent,
    projectList: `/api/projects/${project.id}/tool-permissions`,
    apply: (template) => gate.board.raw('POST', `${AGENT_LIST}/apply-template`, { beingId: agent.id, template }),
    put: (change) => gate.board.raw('PUT', AGENT_LIST, { beingId: agent.id, ...change }),
    list: () => gate.board('GET', `${AGENT_LIST}?beingId=${agent.id}`),
  };
}

async function verdict(agent, request) {
  const { result, reason } = await agent.evaluate(request);
  return `${result} ${reason}`;
}

const STOPPED = 'Denied tool_permission';
const LATER_TOOL = { permissionType: 'Function', resource: 'tracker:create_issue' };

test('readonly stops a write through the shell and a tool that appears later, whatever the rules allow', async (t) => {
  const { agent, apply, addRule } = await setUp(t);
  await addRule('Function', 'tracker', 'Allowed', { coversCurators: true });
  const writes = [command('echo hi > notes.txt'), file(`${SHOP}/a.ts`, 'write'), LATER_TOOL];
  for (const request of writes) assert.match(await verdict(agent, request), /^Allowed/, request.resource);

  await apply('readonly');
  for (const request of writes) assert.equal(await verdict(agent, request), STOPPED, request.resource);
  assert.equal(await verdict(agent, command('cat notes.txt')), 'Allowed policy');
});

test('restricted keeps an agent to the files of its project', async (t) => {
  const { agent, apply } = await setUp(t);
  await apply('restricted');
  assert.equal(await verdict(agent, file(`${SHOP}/a.ts`, 'write')), 'Allowed policy');
  assert.equal(await verdict(agent, file('/home/dev/other/a.ts', 'read')), STOPPED);
  assert.equal(await verdict(agent, network('http://localhost:3000/', 'read')), STOPPED);
});

test('an allowed action still goes through the chain', async (t) => {
  const { agent, apply, addRule } = await setUp(t);
  await apply('full');
  await addRule('CommandLine', 'dotnet publish', 'Denied');
  assert.equal(await verdict(agent, command('dotnet run')), 'AskUser needs_approval');
  assert.equal(await verdict(agent, command('dotnet publish')), 'Denied rule');
});

test("an agent's list and a project's are independent, and either denies", async (t) => {
  const { agent, addAgent, board, put, list, projectList } = await setUp(t);
  const other = await addAgent({ name: 'Other' });
  const [read, write] = [file(`${SHOP}/a.ts`, 'read'), file(`${SHOP}/a.ts`, 'write')];
  await put({ permissions: { 'disk:read': 'denied', 'disk:write': 'allowed' } });
  assert.deepEqual((await board('GET', projectList)).permissions, {});

  await board('PUT', projectList, { permissions: { 'disk:read': 'allowed', 'disk:write': 'denied' } });
  assert.deepEqual((await list()).permissions, { 'disk:read': 'denied', 'disk:write': 'allowed' });
  assert.deepEqual([await verdict(agent, read), await verdict(agent, write)], [STOPPED, STOPPED]);
  assert.deepEqual([await verdict(other, read), await verdict(other, write)], ['Allowed policy', STOPPED]);
  assert.equal(await verdict(other, { ...file('/srv/a.ts', 'write'), cwd: '/srv' }), 'AskUser needs_approval');
});

test('editing one action keeps the template, until a change drops it', async (t) => {
  const { agent, apply, put, list } = await setUp(t);
  await apply('readonly');
  await put({ permissions: { 'network:get': 'denied' } });
  assert.deepEqual(await list(), { beingId: agent.id, template: 'readonly', permissions: { 'network:get': 'denied' } });
  assert.equal(await verdict(agent, LATER_TOOL), STOPPED);

  await put({ permissions: {}, template: null });
  assert.equal(await verdict(agent, LATER_TOOL), 'AskUser needs_approval');
});

test('an unknown template or a malformed list is an error that changes nothing', async (t) => {
  const { apply, put, list, board, projectList } = await setUp(t);
  await apply('readonly');
  const before = await list();
  const refused = [
    [await apply('everything'), /template.*readonly/],
    [await put({ template: 'everything' }), /template/],
    [await put({}), /permissions/],
    [await put({ permissions: { disk: 'denied' } }), /"disk" must have the form tool:action/],
    [await put({ permissions: { 'disk:write': 'maybe' } }), /disk:write/],
    [await put({ permissions: { 'Disk:Write': 'allowed', 'disk:write': 'denied' } }), /listed twice/],
    [await board.raw('PUT', projectList, { template: 'everything' }), /template/],
  ];
  for (const [{ status, body }, message] of refused) {
    assert.equal(status, 400);
    assert.match(body.error.message, message);
  }
  assert.deepEqual(await list(), before);
  assert.equal((await board('GET', projectList)).template, null);
});

test('each listed template applies as listed, and only for a person', async (t) => {
  const { agent, board, apply, projectList } = await setUp(t);
  const { templates } = await board('GET', `${AGENT_LIST}/templates`);
  assert.deepEqual(
    templates.map(({ id }) => id),
    ['readonly', 'full', 'restricted'],
  );
  for (const { id, permissions } of templates) {
    assert.deepEqual((await apply(id)).body.permissions, permissions);
    assert.deepEqual((await board('PUT', projectList, { template: id })).permissions, permissions);
  }
  assert.equal((await agent.call.raw('PUT', AGENT_LIST, { beingId: agent.id, template: 'full' })).status, 403);
  assert.equal((await board.raw('GET', `${AGENT_LIST}?beingId=nobody`)).status, 404);
});

test('a denied action stops the commands that use the network or write without naming a host or a path', async (t) => {
  const { agent, put, addRule } = await setUp(t);
  for (const prefix of ['git', 'npm', 'gh', 'cargo', 'pip', 'mvn', 'docker'])
    await addRule('CommandLine', prefix, 'Allowed', { coversCurators: true });
  const sending = ['git push', 'npm publish', 'gh pr create --fill', 'cargo publish', 'mvn deploy', 'docker push shop'];
  const installing = ['npm install', 'pip install requests', 'git fetch', 'npm exec -- cowsay'];
  for (const [action, stopped, unaffected] of [
    ['network:post', sending, ['npm install', 'git fetch', 'gh pr list']],
    ['network:get', [...installing, 'npm view react', 'gh pr list'], ['git commit -m x', 'npm test']],
    ['disk:write', [...installing, 'git commit -m x', 'npm run build'], ['git status', 'npm view react']],
  ]) {
    await put({ permissions: { [action]: 'denied' } });
    for (const line of stopped) assert.equal(await verdict(agent, command(line)), STOPPED, `${action}: ${line}`);
    for (const line of unaffected) assert.match(await verdict(agent, command(line)), /^Allowed/, `${action}: ${line}`);
  }
});
