import { SHOP, httpClient, startGate } from './gate.ts';

export const BLOG = '/home/dev/blog';
export const NOTES = '/home/dev/notes';

export const data = (resource, access = 'read') => ({ permissionType: 'DataAccess', resource, access });
export const tool = (resource) => ({ permissionType: 'Function', resource });

/** A clock that a test can set forward. */
export function movableClock() {
  let ahead = 0;
  return { now: () => Date.now() + ahead, advance: (ms) => void (ahead += ms) };
}

/** A gate with the project `shop`, and what a test needs to fill it with people, runs and scoped keys. */
export async function startTeam(t, options) {
  const gate = await startGate(t, options);
  const { board, url } = gate;

  /** `verdict` is the result and reason of a dry run, as one text. */
  function holding(credential, made = {}) {
    const call = httpClient(url, credential);
    const check = (request) => call('POST', '/api/permissions/check', { cwd: SHOP, ...request });
    async function verdict(request) {
      const { result, reason } = await call('POST', '/api/permissions/evaluate', { cwd: SHOP, ...request });
      return `${result} ${reason}`;
    }
    return { ...made, credential, call, check, verdict };
  }

  return {
    ...gate,
    holding,
    shop: await gate.addProject(),
    async addPerson(role, { name = role, companyId } = {}) {
      const member = await board('POST', '/api/members', { name, role, companyId });
      const { key } = await board('POST', `/api/users/${member.principalId}/keys`, { name: 'Test' });
      return holding(key, { memberId: member.id, userId: member.principalId });
    },
    async addBeing({ by = board, ...fields } = {}) {
      const made = await by('POST', '/api/beings', { name: 'Builder', isCurator: true, ...fields });
      return holding(made.key, made);
    },
    async startRun({ id: beingId }, { by = board, ...fields } = {}) {
      const made = await by('POST', '/api/runs', { beingId, ...fields });
      return holding(made.token, made);
    },
    async scopedKey({ id: beingId }, scope, { by = board, ...fields } = {}) {
      const made = await by('POST', '/api/agent-keys', { beingId, name: 'Scoped', scope, ...fields });
      return holding(made.key, made);
    },
    addTask: (name, fields, by = board) => by('POST', '/api/tasks', { name, ...fields }),
    setMember: (reference, changes) => board('PATCH', `/api/members/${reference}`, changes),
    grant: (memberId, permission, fields) => board('POST', '/api/grants', { memberId, permission, ...fields }),
    allow: (permissionType, prefix, fields) =>
      gate.addRule(permissionType, prefix, 'Allowed', { coversCurators: true, ...fields }),
    /** Every kind of entry, newest first, as it is stored. */
    log: (companyId = gate.gate.founding.companyId) =>
      gate.gate.store
        .all(
          'SELECT kind, caller_id AS callerId, result, reason, sensitive, resource, rest FROM audit WHERE company_id = ? ORDER BY id DESC',
          companyId,
        )
        .map(({ rest, ...row }) => ({ ...row, ...JSON.parse(rest) })),
  };
}
