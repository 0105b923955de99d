import assert from 'node:assert/strict';
import { test } from 'node:test';
import * as fc from 'fast-check';
import { authorize } from '../../../src/main/access/authorize.ts';
import { needsPerson } from '../../../src/main/access/confinement.ts';
import { effectsOf } from '../../../src/main/effects/analyze.ts';
import { NO_DISK } from '../../../src/main/effects/machine.ts';
import { ACTIONS, Permission, Role } from '../../../src/shared/access.ts';
import { BLOG, NOTES, data, tool } from '../../support/access.ts';
import { HOME, SHOP, command, file, network } from '../../support/gate.ts';

const FOLDERS = [SHOP, `${SHOP}/cart`, BLOG, NOTES];
const PROJECTS = [
  { id: 'shop', root: SHOP },
  { id: 'blog', root: BLOG },
];
const TASKS = ['plan', 'review'];
const PATTERNS = [
  { permissionType: 'NetworkAccess', host: 'api.example.test', path: '' },
  { permissionType: 'Function', name: 'tracker' },
  { permissionType: 'DataAccess', name: 'orders' },
];
const machine = { home: HOME, scratch: [], disk: NO_DISK, isLocal: false };
const EFFECTS = FOLDERS.flatMap((cwd) =>
  [
    ...['read', 'write'].flatMap((access) => [
      file('a.ts', access),
      file('.env', access),
      network('api.example.test', access),
      data('orders', access),
    ]),
    ...['ls', 'touch a', 'grep -r x ..', 'npm test', 'git push', '$PROGRAM', 'echo x > $TARGET'].map(command),
    tool('tracker:comment'),
  ].flatMap((attempt) => effectsOf(attempt, { machine, cwd, isScratch: () => false })),
);

const oneOf = (values) => fc.constantFrom(...values);
const mostly = (usual, rare) => fc.oneof({ weight: 5, arbitrary: fc.constant(usual) }, rare);
const projectId = oneOf(['shop', 'blog']);
const membership = fc.record({
  role: oneOf(Role.options),
  status: mostly('active', oneOf(['pending', 'suspended', 'archived'])),
  allProjects: mostly(true, fc.constant(false)),
  grants: fc.array(fc.record({ permission: oneOf(Permission.options), projectId: fc.option(projectId, { freq: 2 }) }), {
    maxLength: 4,
  }),
});
const taskIds = fc.subarray(TASKS).map((ids) => new Set(ids));
const confining = fc.oneof(
  fc.record({
    kind: oneOf(['task_bridge', 'watchdog']),
    taskIds,
    folders: fc.subarray(FOLDERS),
    patterns: fc.subarray(PATTERNS),
  }),
  fc.record({ kind: fc.constant('skill_test'), folder: oneOf(FOLDERS) }),
);
const lowTrust = fc.record({ workspace: fc.subarray(FOLDERS) });
const privateResource = fc.record({
  ownerId: oneOf(['self', 'other']),
  pattern: oneOf([...PATTERNS, { permissionType: 'FileAccess', paths: [NOTES] }]),
});
const agent = fc.record({
  kind: fc.constant('agent'),
  companyId: fc.constant('company'),
  membership,
  openTaskIds: taskIds,
  scope: fc.oneof(fc.constant({ kind: 'standard' }), confining),
  projectId: mostly(undefined, projectId),
  lowTrust: mostly(undefined, lowTrust),
  isGateway: mostly(false, fc.constant(true)),
  responsibleUserId: fc.constant('self'),
  people: fc.tuple(membership),
  privateResources: fc.array(privateResource, { maxLength: 1 }),
});
const person = fc.record({
  kind: fc.constant('board'),
  userId: fc.constant('self'),
  isInstanceAdmin: mostly(false, fc.constant(true)),
  memberships: membership.map((each) => new Map([['company', each]])),
});
const resource = fc.record({
  companyId: mostly('company', fc.constant('elsewhere')),
  projectId: mostly(undefined, projectId),
  taskId: mostly(undefined, oneOf(TASKS)),
  of: mostly(undefined, fc.record({ userId: oneOf(['self', 'other']) })),
  projects: fc.constant(PROJECTS),
});

const withoutEach = (list) => [...list].map((_, index) => [...list].toSpliced(index, 1));
const varying = (base, options) =>
  Object.entries(options).flatMap(([field, values]) => values.map((value) => ({ ...base, [field]: value })));

const narrowerMemberships = (each) => [
  undefined,
  ...varying(each, {
    role: [...Role.options.slice(Role.options.indexOf(each.role) + 1), 'unheard_of'],
    status: ['pending', 'suspended', 'archived'],
    allProjects: [false],
    grants: [
      ...withoutEach(each.grants),
      each.grants.map((grant) => ({ ...grant, projectId: grant.projectId ?? 'shop' })),
    ],
  }),
];

function narrowerScopes(scope, other) {
  if (scope.kind === 'standard') return [other, { kind: 'unknown' }];
  if (scope.kind === 'skill_test') return [{ ...scope, folder: `${scope.folder}/cart` }];
  const fewerTasks = withoutEach(scope.taskIds).map((ids) => new Set(ids));
  return varying(scope, {
    folders: withoutEach(scope.folders),
    patterns: withoutEach(scope.patterns),
    taskIds: fewerTasks,
  });
}

const narrowerAgents = (each, extra) =>
  varying(each, {
    membership: narrowerMemberships(each.membership),
    people: [...narrowerMemberships(each.people[0]).map((narrower) => [narrower]), [...each.people, extra.membership]],
    openTaskIds: [new Set()],
    scope: narrowerScopes(each.scope, extra.confining),
    projectId: [each.projectId ?? 'shop'],
    lowTrust: each.lowTrust
      ? withoutEach(each.lowTrust.workspace).map((workspace) => ({ workspace }))
      : [extra.lowTrust],
    isGateway: [true],
    privateResources: [[...each.privateResources, extra.privateResource]],
  });

const narrowerPeople = (each) =>
  varying(each, {
    isInstanceAdmin: [false],
    memberships: narrowerMemberships(each.memberships.get('company')).map(
      (narrower) => new Map(narrower && [['company', narrower]]),
    ),
  });

/** 0 goes on to the chain, 1 only a person can allow, 2 is refused. */
const strictness = (actor, action, on) =>
  authorize(actor, action, on) ? 2 : Number(!!on.effect && needsPerson(actor, on.effect));

function assertNarrowingNeverLoosens(cases, narrower) {
  const seen = { loose: 0, strict: 0, tightened: 0 };
  fc.assert(
    fc.property(cases, ({ actor, action, on, extra }) => {
      const before = strictness(actor, action, on);
      const after = narrower(actor, extra).map((each) => strictness(each, action, on));
      seen[before ? 'strict' : 'loose']++;
      seen.tightened += Number(after.some((each) => each > before));
      return after.every((each) => each >= before);
    }),
    { seed: 5, numRuns: 3000 },
  );
  for (const [what, count] of Object.entries(seen)) assert.ok(count > 300, `only ${count} cases were ${what}`);
}

const extra = fc.record({ membership, confining, lowTrust, privateResource });

test("narrowing any one factor never loosens an agent's effect", () => {
  const on = fc.tuple(resource, oneOf(EFFECTS)).map(([rest, effect]) => ({ ...rest, effect }));
  assertNarrowingNeverLoosens(fc.record({ actor: agent, action: fc.constant('agent:ask'), on, extra }), narrowerAgents);
});

test('narrowing any one factor never opens a route to an agent', () => {
  const action = oneOf(ACTIONS.filter((each) => each.startsWith('agent:')));
  assertNarrowingNeverLoosens(fc.record({ actor: agent, action, on: resource, extra }), narrowerAgents);
});

test('narrowing any one factor never opens a route to a person', () => {
  assertNarrowingNeverLoosens(fc.record({ actor: person, action: oneOf(ACTIONS), on: resource }), narrowerPeople);
});
