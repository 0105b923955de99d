import assert from 'node:assert/strict';
import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { SESSIONS_PER_AGENT } from '../../../src/main/sessions/filing.ts';
import { BLOG, startTeam } from '../../support/access.ts';
import { repository, sh } from '../../support/checkpoints.ts';
import { runCli, scratchEnvironment } from '../../support/cli.ts';
import { command, driveGate, scratchFolder, startGate, until } from '../../support/gate.ts';
import { conversation } from '../../support/sessions.ts';

const LIST = '/api/agent-sessions';

async function withAgent(t, project) {
  const gate = await startGate(t);
  await gate.addProject(project);
  const agent = await gate.addAgent({ name: 'Claude Code' });
  async function answering(calling, answer) {
    const [question] = await gate.waiting();
    const stored = await gate.answer(question, answer);
    return { question, stored, verdict: await calling };
  }
  const show = ({ id }, query = '') => gate.board('GET', `${LIST}/${id}${query}`);
  const states = async () => (await gate.board('GET', LIST)).sessions.map(({ state }) => state);
  return { ...gate, agent, answering, show, states };
}

test('calls are grouped by agent and session, newest first, with their state and the counts of the day', async (t) => {
  const { agent, board, addAgent, addRule, answering, waiting, states, audit } = await withAgent(t);
  await addRule('CommandLine', 'terraform destroy', 'Denied');
  const [one, two, twin] = [conversation(agent, 'a'), conversation(agent, 'b'), conversation(await addAgent(), 'a')];
  await one.prompt('Fix the total');
  await one.prompt('A later prompt');
  await one.read('README.md');
  await one.bash('terraform destroy');
  await answering(one.bash('dotnet run'), { result: 'Allowed' });
  await one.report('Stop');
  await twin.read('README.md');
  await agent.check(command('ls'));
  const asking = two.bash('dotnet run');
  await waiting();

  const { sessions, today, refusals } = await board('GET', LIST);
  assert.deepEqual(
    sessions.map((each) => [each.clientSessionId, each.title, each.state, each.calls, each.asked, each.refused]),
    [
      ['b', undefined, 'waiting', 0, 0, 0],
      [undefined, undefined, 'working', 1, 0, 0],
      ['a', undefined, 'working', 1, 0, 0],
      ['a', 'Fix the total', 'finished', 3, 1, 1],
    ],
  );
  assert.deepEqual([sessions[3].id, sessions[3].project.name], [one.id, 'shop']);
  assert.deepEqual(today, { calls: 5, asked: 1, refused: 1 });
  assert.partialDeepStrictEqual(refusals, [{ resource: 'terraform destroy', session: { id: one.id } }]);
  const tomorrow = new Date(Date.now() + 86_400_000).toISOString();
  assert.deepEqual((await board('GET', `${LIST}?dayStart=${tomorrow}`)).today, { calls: 0, asked: 0, refused: 0 });

  await answering(asking, { result: 'Denied' });
  await one.prompt('Go on');
  assert.deepEqual(await states(), ['working', 'working', 'working', 'working']);
  const counted = async (query) => (await audit(query)).length;
  const filters = [one.id, twin.id.slice(0, 8), sessions[1].id, 'b', 'unknown', `${one.id}&agent=Test agent`];
  assert.deepEqual(await Promise.all(filters.map((id) => counted(`?session=${id}`))), [3, 1, 1, 1, 0, 0]);
});

test('a question names its project, branch, worktree, subagent and redacted title', async (t) => {
  const [root, worktree] = [repository(), join(scratchFolder(), 'shop-2')];
  sh(root, `git worktree add -q -b fix/total ${worktree}`);
  const { agent, answering, waiting, url, boardKey, gate } = await withAgent(t, { root });
  const session = conversation(agent, 'a', worktree);
  const token = `ghp_${'a1B2'.repeat(9)}`;
  await session.send({ hook_event_name: 'UserPromptSubmit', prompt: 'From a subagent', agent_id: 'x' });
  await session.prompt('<task-notification>done</task-notification>');
  await session.prompt(`\n Deploy\nwith ${token} \u001b[2J${'now '.repeat(100)}`);
  const asking = session.bash('dotnet run', { agent_id: 'x', agent_type: 'Explore' });
  await waiting();
  const env = scratchEnvironment({ ASSENT_URL: url, ASSENT_BOARD_KEY: boardKey });
  assert.match(
    (await runCli(['approvals'], { env })).stdout,
    /shop · fix\/total · worktree shop-2 · subagent Explore +Session \(unverified\): “Deploy with \[redacted\] ⟨U\+001B⟩/,
  );
  const { question } = await answering(asking, { result: 'Denied' });
  assert.partialDeepStrictEqual(question, {
    project: { name: 'shop' },
    subagent: 'Explore',
    session: { id: session.id, branch: 'fix/total', worktree: 'shop-2' },
  });
  assert.equal(question.session.title.length, 121);
  assert.ok(!gate.store.db.serialize().includes(token));
});

test('an answer for this session covers no other, and cannot become a rule', async (t) => {
  const { agent, addAgent, answering, waiting, answer, board } = await withAgent(t);
  const [one, two] = [conversation(agent, 'a'), conversation(agent, 'b')];
  const other = two.bash('dotnet run');
  await waiting();
  const asking = one.bash('dotnet run');
  const [theirs, own] = await waiting(2);
  await assert.rejects(
    answer(own, { result: 'Allowed', remember: 'session', keep: true }),
    /400.*covers every session/,
  );
  const { remembered, rules } = await answer(own, { result: 'Allowed', remember: 'session' });
  assert.deepEqual([await asking, remembered[0].session.id, rules], ['allow', one.id, []]);
  assert.equal(await one.bash('dotnet run'), 'allow');
  assert.equal((await waiting())[0].id, theirs.id);
  await answering(other, { result: 'Denied', remember: 'session' });
  assert.deepEqual([await one.bash('dotnet run'), await two.bash('dotnet run')], ['allow', 'deny']);
  await answering(conversation(await addAgent(), 'a').bash('dotnet run'), { result: 'Denied' });

  const sessionless = agent.check(command('dotnet run'));
  await assert.rejects(answer((await waiting())[0], { result: 'Allowed', remember: 'session' }), /without a session/);
  await answering(sessionless, { result: 'Denied' });
  await assert.rejects(board('POST', `/api/remembered/${remembered[0].id}/keep`), /covers every session/);

  await one.report('Stop');
  assert.equal(await one.bash('dotnet run'), 'allow');
  await Promise.all([one.report('SessionEnd'), two.report('SessionEnd')]);
  assert.partialDeepStrictEqual(await board('GET', '/api/remembered'), { remembered: [{ result: 'Denied' }] });
  assert.equal((await answering(one.bash('dotnet run'), { result: 'Denied' })).verdict, 'deny');
});

test('a stopped session is denied, also where it waits and after a restart, until it is resumed', async (t) => {
  const { agent, board, waiting, states, gate, folder, boardKey, audit, answering, url } = await withAgent(t);
  const [one, two] = [conversation(agent, 'a'), conversation(agent, 'b')];
  const asking = one.bash('dotnet run');
  await waiting();
  const other = two.bash('dotnet run');
  await waiting(2);
  assert.equal((await agent.call.raw('POST', `${LIST}/${one.id}/stop`)).status, 403);
  assert.equal((await board('POST', `${LIST}/${one.id.slice(0, 8)}/stop`)).state, 'stopped');
  assert.equal(await asking, 'deny');
  assert.partialDeepStrictEqual((await audit())[0], { reason: 'session_stopped', wasAsked: true });
  assert.deepEqual(await states(), ['waiting', 'stopped']);
  assert.equal((await answering(other, { result: 'Allowed' })).verdict, 'allow');
  await one.prompt('Go on');
  assert.deepEqual(
    [await one.read('a'), await one.call('TodoWrite', {}), await two.read('a')],
    ['deny', 'deny', 'allow'],
  );

  await board('PATCH', `/api/beings/${agent.id}`, { stance: 'watch' });
  assert.equal(await one.read('a'), 'deny');
  await board('PATCH', `/api/beings/${agent.id}`, { stance: 'guard' });

  await gate.close();
  await startGate(t, { folder, boardKey, port: Number(new URL(url).port) });
  await until(() =>
    driveGate(url, boardKey)
      .board('GET', LIST)
      .catch(() => {}),
  );
  assert.deepEqual([await one.read('a'), await two.read('a')], ['deny', 'allow']);
  await board('POST', `${LIST}/${one.id}/resume`);
  assert.equal(await one.read('a'), 'allow');
  assert.equal((await board.raw('POST', `${LIST}/unknown/stop`)).status, 404);
});

test('a timeline folds reads, and has outcomes, changed files, hosts, answers and undos', async (t) => {
  const root = repository();
  const { agent, board, answering, show, addRule, url, boardKey } = await withAgent(t, { root });
  await addRule('CommandLine', 'node', 'Allowed', { coversCurators: true });
  const session = conversation(agent, 'a', root);
  const write = (name, text) => () => void writeFileSync(join(root, name), text);
  await session.prompt('Tidy up');
  await session.read('README.md');
  await session.bash('git status');
  await session.call('Write', { file_path: join(root, 'README.md'), content: 'x' }, { run: write('README.md', 'x') });
  await session.bash('node a.js', { run: write('new.txt', 'new') });
  await session.bash('node b.js', { run: () => (rmSync(join(root, 'src/app.js')), 'Exit code 3\nno') });
  const fetching = session.call('WebFetch', { url: 'https://docs.example.test/a', prompt: 'x' });
  await answering(fetching, { result: 'Allowed', message: 'Only the docs' });

  const { summary, timeline } = await show(session);
  const named = ({ files }) => files.map(({ path, change }) => `${change} ${path.slice(root.length + 1)}`);
  assert.deepEqual(named(summary.changed), ['deleted src/app.js', 'changed README.md', 'created new.txt']);
  assert.partialDeepStrictEqual(summary, { commands: { count: 2, unconfined: 2 }, failed: 1, canUndo: true });
  assert.deepEqual(summary.hosts, ['docs.example.test']);
  assert.deepEqual(
    timeline.map((each) => [each.kind ?? each.count, each.outcome, each.exitCode, each.changed && named(each.changed)]),
    [
      ['host', undefined, undefined, undefined],
      ['command', 'failed', 3, ['deleted src/app.js']],
      ['command', 'succeeded', undefined, ['created new.txt']],
      ['edit', 'succeeded', undefined, ['changed README.md']],
      [2, undefined, undefined, undefined],
    ],
  );
  assert.partialDeepStrictEqual(timeline[0], { wasAsked: true, message: 'Only the docs' });
  const numbers = async (query) => (await show(session, query)).timeline.map(({ number }) => number);
  assert.deepEqual(await numbers('?show=failed'), [5]);
  assert.deepEqual(await numbers('?before=3&unfold=true'), [2, 1]);
  assert.deepEqual(await numbers(`?limit=2&before=${(await show(session, '?limit=2')).next}`), [4, 3]);

  await board('POST', `${LIST}/${session.id}/undo`, { before: timeline[1].checkpointId });
  const [undo] = (await show(session)).timeline;
  assert.deepEqual([undo.type, named(undo.changed)], ['undo', ['created src/app.js']]);

  const env = scratchEnvironment({ ASSENT_URL: url, ASSENT_BOARD_KEY: boardKey });
  const [list, shown] = await Promise.all(
    [['sessions'], ['sessions', 'show', session.id.slice(0, 8)]].map((args) => runCli(args, { env })),
  );
  assert.match(
    list.stdout,
    /Today: calls 6, asked 1, refused 0[^]*working .*Claude Code +shop · \w+ +6 +1 +0 +“Tidy up”/,
  );
  assert.match(
    shown.stdout,
    /Files +-src\/app\.js ~README\.md \+new\.txt[^]*node b\.js +\[not confined; exit code 3; -src\/app\.js\][^]*2 reads/,
  );
});

test('a person sees and stops only the sessions of their company, projects and role', async (t) => {
  const team = await startTeam(t);
  await team.addProject({ name: 'blog', root: BLOG });
  const [viewer, admin, member] = await Promise.all(['viewer', 'admin', 'member'].map((role) => team.addPerson(role)));
  await team.setMember(admin.memberId, { allProjects: false });
  await team.grant(admin.memberId, 'projects:work', { projectId: team.shop.id });
  await team.setMember(member.memberId, { allProjects: false });
  await team.grant(member.memberId, 'projects:work', { projectId: team.shop.id });
  const stranger = await team.addPerson('owner', {
    companyId: (await team.board('POST', '/api/companies', { name: 'Other' })).id,
  });

  const agent = await team.addBeing();
  const [shop, both] = [conversation(agent, 'shop'), conversation(agent, 'both')];
  await shop.read('a');
  await conversation(agent, 'both', BLOG).read('a');
  await both.read('a');

  const seen = async ({ call }) => {
    const { sessions, today } = await call('GET', LIST);
    return [sessions.map(({ clientSessionId, mayStop }) => `${clientSessionId} ${mayStop}`), today.calls];
  };
  assert.deepEqual(await Promise.all([viewer, admin, member, stranger].map(seen)), [
    [['both false', 'shop false'], 3],
    [['shop true'], 1],
    [[], 0],
    [[], 0],
  ]);
  const stop = async ({ call }, { id }) => (await call.raw('POST', `${LIST}/${id}/stop`)).status;
  assert.deepEqual(
    [await stop(viewer, shop), await stop(admin, both), await stop(stranger, shop), await stop(admin, shop)],
    [403, 404, 404, 200],
  );
  assert.equal((await admin.call.raw('GET', `${LIST}/${both.id}`)).status, 404);
});

test('sessions end by retention and past their number, and a stop outlasts that', async (t) => {
  const { agent, board, gate } = await withAgent(t);
  const [old, recent] = [conversation(agent, 'old'), conversation(agent, 'recent')];
  await old.read('a');
  await recent.read('a');
  await board('POST', `${LIST}/${old.id}/stop`);
  gate.store.run('UPDATE agent_sessions SET started_at = 1, active_at = 1 WHERE id = ?', old.id);
  await board('PUT', '/api/settings', { retentionDays: 1 });
  await until(async () => (await board('GET', LIST)).total === 1, 'the old session to expire');
  assert.equal(gate.store.all('SELECT * FROM session_steps').length, 1);

  gate.store.run(
    `WITH RECURSIVE each(n) AS (SELECT 2 UNION ALL SELECT n + 1 FROM each WHERE n < ?)
     INSERT INTO agent_sessions (id, company_id, agent_id, agent_name, client_id, started_at, active_at, last_number, calls, asked, refused)
     SELECT n, company_id, agent_id, agent_name, n, started_at, active_at + 1, 1, 1, 0, 0 FROM each, agent_sessions`,
    SESSIONS_PER_AGENT,
  );
  assert.equal(await old.read('a'), 'deny');
  assert.equal((await board('GET', LIST)).total, SESSIONS_PER_AGENT);
  assert.equal((await board.raw('GET', `${LIST}/${recent.id}`)).status, 404);
});
