import assert from 'node:assert/strict';
import { test } from 'node:test';
import { SHOP, httpClient, startGate } from '../../support/gate.ts';

async function setUp(t, gatewayAgent = {}) {
  const clock = { ahead: 0 };
  const gate = await startGate(t, { now: () => Date.now() + clock.ahead });
  const hooked = await gate.addAgent({ name: 'Hooked' });
  const behind = await gate.addAgent({ name: 'Gateway', ...gatewayAgent });
  const hook = () =>
    hooked.call('POST', '/api/hooks/claude-code', {
      cwd: SHOP,
      hook_event_name: 'PreToolUse',
      tool_name: 'mcp__notes__lookup',
      tool_input: { word: 'a', n: 1 },
      tool_use_id: 'call-1',
    });
  async function hookAndAllow() {
    const asking = hook();
    await gate.answer((await gate.waiting())[0], { result: 'Allowed' });
    await asking;
  }
  /** With no patience, a question ends at once as `timeout`. */
  async function gateway(change = {}) {
    const { token } = await behind.call('POST', '/api/gateway-tokens', {});
    const call = { server: 'notes', tool: 'lookup', arguments: { n: 1, word: 'a' }, cwd: SHOP, callId: 'call-1' };
    const { result, reason } = await httpClient(gate.url, token)('POST', '/api/gateway/calls', {
      ...call,
      patienceMs: 0,
      ...change,
    });
    return reason === 'timeout' ? 'asked' : result;
  }
  return { gate, clock, hooked, behind, hook, hookAndAllow, gateway };
}

test('a call that a hook allowed passes the gateway unasked, once, and is logged there too', async (t) => {
  const { gate, behind, hookAndAllow, gateway } = await setUp(t);
  await hookAndAllow();
  assert.equal(await gateway(), 'Allowed');
  const [entry] = await gate.audit();
  assert.deepEqual(
    [entry.callerId, entry.explanation],
    [behind.id, 'This same call was allowed for Hooked a moment ago.'],
  );
  assert.equal(await gateway(), 'asked');
});

test('the note serves no other call', async (t) => {
  const { hookAndAllow, gateway } = await setUp(t);
  await hookAndAllow();
  for (const change of [
    { tool: 'erase' },
    { arguments: { word: 'b', n: 1 } },
    { callId: 'call-2' },
    { callId: undefined, server: 'other' },
    { isRetry: true },
  ]) {
    assert.equal(await gateway(change), 'asked', JSON.stringify(change));
  }
  assert.equal(await gateway({ callId: undefined }), 'Allowed');
});

test('the note lapses', async (t) => {
  const { clock, hookAndAllow, gateway } = await setUp(t);
  await hookAndAllow();
  clock.ahead = 121_000;
  assert.equal(await gateway(), 'asked');
});

test('a denied hook call leaves no note', async (t) => {
  const { gate, hook, gateway } = await setUp(t);
  const asking = hook();
  await gate.answer((await gate.waiting())[0], { result: 'Denied' });
  await asking;
  assert.equal(await gateway(), 'asked');
});

test("the note undoes neither a deny nor a gateway that may not ask, nor serves another company's", async (t) => {
  const denied = await setUp(t);
  await denied.gate.addRule('Function', 'mcp:notes', 'Denied', { beingId: denied.behind.id });
  const unattended = await setUp(t, { isCurator: false });
  for (const { hookAndAllow, gateway } of [denied, unattended]) {
    await hookAndAllow();
    assert.equal(await gateway(), 'Denied');
  }

  const { id: companyId } = await denied.gate.board('POST', '/api/companies', { name: 'Other' });
  const outsider = await denied.gate.addAgent({ companyId });
  const { token } = await outsider.call('POST', '/api/gateway-tokens', {});
  await denied.hookAndAllow();
  const call = { server: 'notes', tool: 'lookup', arguments: { n: 1, word: 'a' }, cwd: SHOP, patienceMs: 0 };
  assert.equal((await httpClient(denied.gate.url, token)('POST', '/api/gateway/calls', call)).reason, 'timeout');
});

test("a hook's rule spares the gateway's question, unless the gateway is set to always ask", async (t) => {
  const { gate, hooked, behind, hook, gateway } = await setUp(t);
  await gate.addRule('Function', 'mcp:notes', 'Allowed', { beingId: hooked.id, coversCurators: true });
  await hook();
  assert.equal(await gateway(), 'Allowed');
  await gate.addRule('Function', 'mcp:notes', 'AskUser', { beingId: behind.id });
  await hook();
  assert.equal(await gateway(), 'asked');
});

test("a changed definition voids a connected client's remembered allow and its note, and keeps its deny", async (t) => {
  const { gate, hooked, behind, hook, gateway } = await setUp(t);
  gate.gate.store.run("UPDATE agents SET client = 'claude-code' WHERE id = ?", hooked.id);
  const deny = await gate.addRule('Function', 'mcp:notes:erase', 'Denied', { beingId: hooked.id });
  const define = (hash) =>
    behind.call('POST', '/api/gateway/tools', {
      server: 'notes',
      tools: ['lookup', 'erase'].map((name) => ({ name, hash })),
    });
  await define('first');
  const asking = hook();
  await gate.answer((await gate.waiting())[0], { result: 'Allowed', remember: '1h' });
  await asking;
  const evaluate = (tool) => hooked.evaluate({ permissionType: 'Function', resource: `mcp:notes:${tool}` });

  assert.deepEqual(await define('first'), { changed: [] });
  assert.equal((await evaluate('lookup')).reason, 'remembered');
  assert.deepEqual(await define('second'), { changed: ['lookup', 'erase'] });
  assert.equal((await evaluate('lookup')).result, 'AskUser');
  assert.equal((await evaluate('erase')).ruleId, deny.id);
  assert.equal(await gateway(), 'asked');
});
