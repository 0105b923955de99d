import assert from 'node:assert/strict';
import { test } from 'node:test';
import { command, file, startGate } from '../../support/gate.ts';
import { assertAll } from '../../support/verdicts.ts';

async function scripted(t, options) {
  const gate = await startGate(t, options);
  await gate.addProject();
  const use = (script) => gate.board('PUT', '/api/policy', { script });
  return { gate, use, agent: await gate.addAgent({ name: 'Builder' }) };
}

test('the script stacks on the packs, and cannot allow what is sensitive or denied', async (t) => {
  const { gate, use, agent } = await scripted(t);
  await gate.addRule('CommandLine', 'cmake', 'Denied');
  await use(`function decide({ caller, effect }) {
    if (effect.words?.[0] === 'pwd') return 'Denied';
    if (effect.words?.[0] === 'date') return 'AskUser';
    if (caller.name === 'Builder' && /make|push|env/.test(effect.resource)) return 'Allowed';
  }`);
  await assertAll(agent, 'Allowed', ['make', 'ls']);
  await assertAll(agent, 'AskUser', ['date', 'git commit', 'git push --force', file('.env', 'read')]);
  await assertAll(agent, 'Denied', ['pwd', 'cmake']);
});

test('a script that fails denies, says why, and leaves the next request unharmed', async (t) => {
  const { use, agent } = await scripted(t);
  await use(`function decide({ effect }) {
    const what = effect.words[1];
    if (what === 'throw') throw new Error('no thanks');
    if (what === 'loop') for (;;);
    if (what === 'memory') { const all = []; for (;;) all.push(new ArrayBuffer(8e6)); }
    if (what === 'recurse') return decide({ effect });
    if (what === 'junk') return true;
    if (what === 'promise') return Promise.resolve('Allowed');
    if (what === 'escape') return require('node:fs') && process;
  }`);
  const failures = {
    throw: /no thanks \(line 3\)/,
    loop: /more than 1000 ms/,
    memory: /memory/,
    recurse: /stack/i,
    junk: /boolean/,
    promise: /object/,
    escape: /require/,
  };
  for (const [what, why] of Object.entries(failures)) {
    const { result, explanation } = await agent.evaluate(command(`echo ${what}`));
    assert.equal(result, 'Denied', what);
    assert.match(explanation, why);
    await assertAll(agent, 'Allowed', ['echo fine']);
  }
});

test('a script that does not load is refused, and the old one stays', async (t) => {
  const { gate, use } = await scripted(t);
  await use('function decide() {}');
  await assert.rejects(use('function decide( {'), /400.*does not load: SyntaxError/);
  await assert.rejects(use('const x = 1'), /must define function decide/);
  assert.equal((await gate.board('GET', '/api/policy')).script, 'function decide() {}');
});

test('the templates restrict, and allow nothing new', async (t) => {
  let now = new Date(2020, 0, 6, 10).getTime();
  const { gate, use, agent } = await scripted(t, { now: () => now });
  const [hours, sensitive] = (await gate.board('GET', '/api/policy/catalog')).templates;
  for (const { source } of [sensitive, hours]) {
    await use(source);
    await assertAll(agent, 'Allowed', ['ls']);
    await assertAll(agent, 'AskUser', ['git push']);
  }
  now = new Date(2020, 0, 6, 22).getTime();
  await assertAll(agent, 'Denied', ['ls']);
  await use(sensitive.source);
  await assertAll(agent, 'AskUser', ['cat data/payroll.csv']);
});
