// Decides who sees a question, and in which projects their answer may be remembered.
import { ACTIONS } from '../../shared/access.ts';
import type { Answer, Approval, RequestQuestion } from '../../shared/approval.ts';
import { msg } from '../../shared/messages/index.ts';
import { Refused, type Permit } from '../access/permit.ts';
import { getAgent } from '../store/agents.ts';
import type { Store } from '../store/database.ts';
import { listProjects } from '../store/projects.ts';

/** Whether a question goes to this person. `by` is their permit in the question's company. */
export function goesTo(by: Permit, approval: Approval, isTeamMode: boolean): boolean {
  const projectId = approval.kind === 'request' ? approval.project?.id : undefined;
  if (approval.kind === 'proposal') return by.may('rules:manage');
  if (!by.may('approvals:answer', { projectId, of: { userId: approval.responsibleUserId } })) return false;
  if (approval.kind === 'request') return true;
  // The command runs on the gate's machine as whoever confirms it, so in a team only an instance admin may.
  if (isTeamMode) return by.may('instance:manage');
  return by.may(ACTIONS.find((action) => action === approval.action) ?? 'instance:manage');
}

/** A remembered answer covers all of an agent's work, so it needs the right to answer for that agent everywhere. */
function projectToRememberIn(store: Store, by: Permit, { agent, project }: RequestQuestion): string | undefined {
  const { actor, companyId } = by;
  const of = { userId: getAgent(store, companyId, agent.id).responsibleUserId };
  const mayIn = (projectId?: string) => by.may('approvals:answer', { projectId, of });
  if (of.userId === actor.userId || (mayIn() && listProjects(store, companyId).every(({ id }) => mayIn(id))))
    return undefined;
  if (project && mayIn(project.id)) return project.id;
  const detail = msg('refusal.answerOnce', { agent: agent.name });
  throw new Refused(actor, { reason: 'not_permitted', detail }, companyId);
}

/** Throws unless the person may give this answer. Returns the one project that remembering is limited to, if any. */
export function authorizeAnswer(store: Store, by: Permit, approval: Approval, answer: Answer): string | undefined {
  // Refuse a confirmed call here, since its confirmation does not show which question it answers.
  if (approval.kind === 'administration' && by.actor.byConfirmation) {
    const detail = msg('refusal.nestedConfirmation');
    throw new Refused(by.actor, { reason: 'wrong_actor', detail }, by.companyId);
  }
  if (answer.remember === 'always' || (answer.remember && answer.keep)) by.demand('rules:manage');
  if (answer.addProject) by.demand('projects:manage');
  return answer.remember && approval.kind === 'request' ? projectToRememberIn(store, by, approval) : undefined;
}
