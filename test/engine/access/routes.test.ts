import assert from 'node:assert/strict';
import { test } from 'node:test';
import { ALL_CONTRACTS as ROUTES } from '../../../src/shared/api/index.ts';
import { ACTIONS } from '../../../src/shared/access.ts';
import { movableClock, startTeam } from '../../support/access.ts';
import { claimAccount } from '../../support/team.ts';

// Written out here, apart from the product's own table, so that a change to either is noticed.
const SELF = ['self:read', 'own-keys:manage'];
const VIEWER = [...SELF, 'company:read', 'audit:read'];
const MEMBER = [...VIEWER, 'approvals:answer', 'own-agents:invite'];
const OPERATOR = [...MEMBER, 'runs:manage', 'tasks:manage', 'agents:manage'];
const ADMIN = [...OPERATOR, 'rules:manage', 'projects:manage', 'members:manage'];
const OWNER = [...ADMIN, 'company:manage'];
const CONFINED = ['agent:ask', 'agent:delegate', 'agent:read-tasks'];
const AGENT = [...CONFINED, 'agent:change-tasks', 'agent:propose'];

/** Each of these proves its caller in a way of its own, or gives nothing away. */
const OPEN_ROUTES = [
  'GET /api/status',
  'POST /api/session',
  'POST /api/runs/:id/renew',
  'POST /api/runs/:id/finish',
  'GET /api/openapi.json',
  'GET /api/auth',
  ...['sign-in', 'link', 'account', 'join', 'enrol'].map((name) => `POST /api/auth/${name}`),
];

const undeclared = (routes) => routes.filter(({ action }) => !ACTIONS.includes(action)).map(({ path }) => path);

test('every route declares an action, and only the listed ones take no credential', () => {
  assert.deepEqual(undeclared(ROUTES), []);
  assert.deepEqual(undeclared([...ROUTES, { method: 'GET', path: '/api/forgotten' }]), ['/api/forgotten']);
  const open = ROUTES.filter(({ action }) => action === 'anyone').map(({ method, path }) => `${method} ${path}`);
  assert.deepEqual(
    open.filter((line) => !OPEN_ROUTES.includes(line)),
    [],
  );
});

/** `[name, a credential or a session's headers, the actions that it has, the status of any other]`. */
async function everyKindOfActor(team, clock) {
  const { board } = team;
  const expired = await team.startRun(await team.addBeing());
  clock.advance(16 * 60_000);

  const agent = await team.addBeing();
  const task = await team.addTask('Watched', { assigneeId: agent.id });
  const [ended, revoked, suspendedAgent] = [
    await team.startRun(agent),
    await team.scopedKey(agent),
    await team.addBeing(),
  ];
  await board('DELETE', `/api/runs/${ended.id}`);
  await board('DELETE', `/api/agent-keys/${revoked.id}`);
  await team.setMember(suspendedAgent.id, { status: 'suspended' });

  async function person(role, changes) {
    const { credential, memberId } = await team.addPerson(role);
    if (changes) await team.setMember(memberId, changes);
    return credential;
  }
  async function granted(role, permission) {
    const { credential, memberId } = await team.addPerson(role);
    await team.grant(memberId, permission);
    return credential;
  }
  const banned = await team.addPerson('admin');
  await board('PATCH', `/api/users/${banned.userId}`, { isSuspended: true });
  const { id: companyId } = await board('POST', '/api/companies', { name: 'Other' });
  const scoped = async (scope) => (await team.scopedKey(agent, scope)).credential;
  async function session(role, change = () => {}) {
    const { memberId, userId } = await team.addPerson(role);
    const { headers } = await claimAccount(team, userId, `${userId}@example.com`);
    await change({ memberId, userId, headers });
    return headers;
  }
  const withTasks = [...CONFINED, 'agent:change-tasks'];

  return [
    ['no credential', undefined, [], 401],
    ['an unknown key', 'assent_board_unknown', [], 401],
    ['a malformed token', 'a.b.c', [], 401],
    ['a revoked key', revoked.credential, [], 401],
    ['an expired token', expired.credential, [], 401],
    ["an ended run's token", ended.credential, [], 401],
    ['a renewal key', (await team.startRun(agent)).renewalKey, [], 401],
    ['a suspended person', banned.credential, [], 401],
    ['an instance admin', team.boardKey, [...OWNER, 'instance:manage'], 403],
    ["an admin's session", await session('admin'), ADMIN, 403],
    ["a member's session", await session('member'), MEMBER, 403],
    ["a viewer's session", await session('viewer'), VIEWER, 403],
    [
      "a pending person's session",
      await session('admin', ({ memberId }) => team.setMember(memberId, { status: 'pending' })),
      SELF,
      403,
    ],
    [
      "a suspended person's session",
      await session('admin', ({ userId }) => board('PATCH', `/api/users/${userId}`, { isSuspended: true })),
      [],
      401,
    ],
    [
      'a cookie without its proof',
      await session('admin', ({ headers }) => delete headers['x-assent-session']),
      [],
      401,
    ],
    ['a proof without its cookie', await session('admin', ({ headers }) => delete headers.cookie), [], 401],
    ['an owner', await person('owner'), OWNER, 403],
    ['an admin', await person('admin'), ADMIN, 403],
    ['an operator', await person('operator'), OPERATOR, 403],
    ['a member', await person('member'), MEMBER, 403],
    ['a viewer', await person('viewer'), VIEWER, 403],
    ['a member with a grant', await granted('member', 'rules:manage'), [...MEMBER, 'rules:manage'], 403],
    ['a viewer with a grant', await granted('viewer', 'approvals:answer'), VIEWER, 403],
    [
      'an admin of some projects',
      await person('admin', { allProjects: false }),
      OPERATOR.filter((each) => each !== 'audit:read'),
      403,
    ],
    ['a pending admin', await person('admin', { status: 'pending' }), SELF, 403],
    ['a suspended admin', await person('admin', { status: 'suspended' }), SELF, 403],
    ['an archived admin', await person('admin', { status: 'archived' }), [], 404],
    ["another company's owner", (await team.addPerson('owner', { companyId })).credential, [], 404],
    ["another company's agent", (await team.addBeing({ companyId })).credential, [], 404],
    ['an agent', agent.credential, AGENT, 403],
    ['a suspended agent, which is denied in the decision', suspendedAgent.credential, ['agent:ask'], 403],
    ['a run', (await team.startRun(agent)).credential, AGENT, 403],
    ['a low-trust run', (await team.startRun(agent, { trustPreset: 'low_trust_review' })).credential, CONFINED, 403],
    ['a task bridge', await scoped({ kind: 'task_bridge', taskId: task.id }), withTasks, 403],
    ['a skill test', await scoped({ kind: 'skill_test', folder: '/home/dev/scratch' }), CONFINED, 403],
    ['a watchdog', await scoped({ kind: 'watchdog', watchedTaskId: task.id, reviewTaskId: task.id }), withTasks, 403],
    ['a gateway', (await agent.call('POST', '/api/gateway-tokens')).token, ['agent:ask'], 403],
  ];
}

test('every route lets in exactly the actors that have its action', async (t) => {
  const clock = movableClock();
  const team = await startTeam(t, { now: clock.now, deployment: { mode: 'authenticated' } });
  const actors = await everyKindOfActor(team, clock);
  const { companyId } = team.gate.founding;

  // The real table and the real dispatch. Only the handlers stand aside, so that being let in changes nothing.
  const guarded = team.gate.routes.filter(({ action }) => action !== 'anyone');
  for (const route of guarded)
    Object.assign(route, {
      body: undefined,
      query: undefined,
      changes: undefined,
      handle: () => ({ reached: route.path }),
    });
  const app = team.gate.app;

  const wrong = [];
  for (const { method, path, action } of guarded) {
    for (const [name, credential, actions, refusal] of actors) {
      const headers = {
        ...(typeof credential === 'string' ? { authorization: `Bearer ${credential}` } : credential),
        host: 'localhost',
        origin: 'http://localhost',
      };
      const url = `http://localhost${path.replaceAll(/:\w+(\{.*?\})?/g, 'some-id')}?companyId=${companyId}`;
      const reply = await app.fetch(new Request(url, { method, headers }), {
        door: 'tcp',
        incoming: { headers, socket: { remoteAddress: '127.0.0.1' } },
      });
      const outcome = (await reply.json()).reached ?? reply.status;
      const expected = actions.includes(action) ? path : refusal;
      if (outcome !== expected) wrong.push(`${method} ${path} as ${name}: ${outcome}, not ${expected}`);
    }
  }
  assert.deepEqual(wrong, []);
});

test('every contract is served, once', async (t) => {
  const idsOf = (routes) => routes.map(({ id }) => id).sort();
  assert.deepEqual(idsOf((await startTeam(t)).gate.routes), idsOf(ROUTES));
});
