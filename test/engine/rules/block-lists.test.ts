import assert from 'node:assert/strict';
import { test } from 'node:test';
import { network, startGate } from '../../support/gate.ts';
import { assertAll } from '../../support/verdicts.ts';

const LISTS = '/api/policy/block-lists';
const hosts = (text) => text.split(' ').map((host) => network(`https://${host}/`));

const FORMS = {
  hosts: `# Title: test
127.0.0.1 localhost
::1 localhost ip6-localhost
255.255.255.255 broadcasthost
0.0.0.0 0.0.0.0
0.0.0.0\tads.example Tracker.example. # two names
127.0.0.1 bücher.example
192.168.1.5 printer.example`,
  domains: 'ads.example\n*.tracker.example\n\nxn--bcher-kva.example\nhttps://printer.example/page',
  adblock: `[Adblock Plus 2.0]
! Title: test
||ads.example^
||tracker.example^$important
||bücher.example^
||printer.example^
@@||printer.example^
printer.example##.banner`,
};

test('each form of list denies its domains and their subdomains, and names what it skips', async (t) => {
  const gate = await startGate(t);
  const agent = await gate.addAgent();
  for (const form of Object.values(FORMS)) {
    for (const text of [form, `\uFEFF${form.replaceAll('\n', ' \r\n')}`]) {
      const { hosts: count, skipped } = await gate.board('POST', LISTS, { name: 'list', text });
      assert.deepEqual([count, skipped.count, skipped.first[0].line], [3, 1, form.split('\n').length]);
      await assertAll(agent, 'Denied', hosts('ads.example a.b.ADS.example. tracker.example bücher.example'));
      await assertAll(agent, 'AskUser', hosts('bads.example printer.example'));
    }
  }
  await assertAll(agent, 'Allowed', hosts('localhost:3000'));
});

test('an Adblock rule for part of a site does not block the site', async (t) => {
  const gate = await startGate(t);
  const text = '||ads.example^\n||github.com^$third-party\n||github.com/ads^\ngithub.com#@#.ad\n/github\\.com/';
  assert.equal((await gate.board('POST', LISTS, { name: 'list', text })).skipped.count, 4);
  await assertAll(await gate.addAgent(), 'Allowed', hosts('github.com'));
});

test('a list outlasts a restart, holds in its own company, and can be replaced or removed', async (t) => {
  const first = await startGate(t);
  await first.board('POST', LISTS, { name: 'list', text: 'old.example' });
  const { id } = await first.board('POST', LISTS, { name: 'list', text: 'reddit.com' });
  await assert.rejects(
    first.board('POST', LISTS, { name: 'list', text: '<html>Not found</html>' }),
    /blocks no domain/,
  );
  assert.doesNotMatch(JSON.stringify(await first.audit('?kind=all')), /old\.example/);
  await first.gate.close();

  const gate = await startGate(t, { folder: first.folder, boardKey: first.boardKey });
  const agent = await gate.addAgent();
  const fetching = { tool_name: 'WebFetch', tool_input: { url: 'https://www.reddit.com/' } };
  const { hookSpecificOutput } = await agent.call('POST', '/api/hooks/claude-code', fetching);
  assert.equal(hookSpecificOutput.permissionDecision, 'deny');
  await assertAll(agent, 'AskUser', hosts('old.example'));
  const other = await gate.board('POST', '/api/companies', { name: 'Other' });
  await assertAll(await gate.addAgent({ companyId: other.id }), 'Allowed', hosts('reddit.com'));
  assert.equal((await agent.call.raw('DELETE', `${LISTS}/${id}`)).status, 403);

  await gate.board('DELETE', `${LISTS}/${id}`);
  await assertAll(agent, 'Allowed', hosts('reddit.com'));
});

test('a list may be larger than any other body', async (t) => {
  const gate = await startGate(t);
  const text = `${`# ${'-'.repeat(1000)}\n`.repeat(9000)}ads.example`;
  assert.equal((await gate.board('POST', LISTS, { name: 'list', text })).hosts, 1);
});
