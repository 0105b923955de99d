// Who may see and stop a session.
import type { Action } from '../../shared/access.ts';
import type { Permit } from '../access/permit.ts';
import type { StoredSession } from '../store/agent-sessions.ts';

const orNone = (ids: string[]) => (ids.length > 0 ? ids : ['']);

const mayThroughout = (by: Permit, action: Action, { projectIds, ownerIds }: StoredSession) =>
  orNone(projectIds).every((projectId) =>
    orNone(ownerIds).every((userId) => by.may(action, { projectId: projectId || undefined, of: { userId } })),
  );

/** Those who may read the audit log, and those who could answer every one of its questions. */
export const maySee = (by: Permit, session: StoredSession) =>
  by.may('audit:read') || mayThroughout(by, 'approvals:answer', session);

export const mayStop = (by: Permit, session: StoredSession) =>
  mayThroughout(by, 'approvals:answer', session) || mayThroughout(by, 'runs:manage', session);
