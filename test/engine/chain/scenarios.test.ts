import assert from 'node:assert/strict';
import { test } from 'node:test';
import { command, file, startGate } from '../../support/gate.ts';

test('an agent that may not ask reads a file that a rule allows', async (t) => {
  const gate = await startGate(t);
  const agent = await gate.addAgent({ isCurator: false });
  const request = file('C:\\data\\config.json', 'read');
  assert.partialDeepStrictEqual(await agent.check(request), { result: 'Denied', reason: 'default_deny' });

  const rule = await gate.addRule('FileAccess', 'file:C:\\data', 'Allowed');
  assert.partialDeepStrictEqual(await agent.check(request), { result: 'Allowed', reason: 'rule', ruleId: rule.id });
  assert.partialDeepStrictEqual((await gate.audit())[0], {
    callerId: agent.id,
    ...request,
    result: 'Allowed',
    reason: 'rule',
  });
});

test('a curator that wants to run code is asked about, and the person allows it', async (t) => {
  const gate = await startGate(t);
  const agent = await gate.addAgent();
  const pending = agent.check(command('dotnet run'));
  const [question] = await gate.waiting();
  await gate.answer(question, { result: 'Allowed' });
  assert.partialDeepStrictEqual(await pending, { result: 'Allowed', reason: 'answered' });
  assert.equal((await gate.audit())[0].answeredBy.name, 'Owner');
});

test('a remembered deny settles the next request without a question', async (t) => {
  const gate = await startGate(t);
  const agent = await gate.addAgent();
  const pending = agent.check(file('C:\\Windows', 'read'));
  const [question] = await gate.waiting();
  await gate.answer(question, { result: 'Denied', remember: '1h' });
  await pending;

  await gate.addRule('FileAccess', 'C:\\', 'Allowed', { coversCurators: true });
  assert.partialDeepStrictEqual(await agent.check(file('c:\\windows', 'read')), {
    result: 'Denied',
    reason: 'remembered',
  });
});
