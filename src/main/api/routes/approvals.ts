import { API } from '../../../shared/api/index.ts';
import { ACTIONS, type BoardActor } from '../../../shared/access.ts';
import type { Approval, RequestQuestion } from '../../../shared/approval.ts';
import { notFound } from '../../../shared/errors.ts';
import { answerApproval } from '../../gate/answer.ts';
import type { Gate } from '../../gate/gate.ts';
import { getAgent } from '../../store/agents.ts';
import { listProjects } from '../../store/projects.ts';
import { isTeamMode } from '../../network/in-force.ts';
import { demand, may, refused } from '../permit.ts';
import { route } from '../route.ts';
import type { BoardCall } from './access/lookups.ts';

/** Whom a question goes to. Nobody else is shown it. */
function goesTo(gate: Gate, actor: BoardActor, approval: Approval): boolean {
  const person = { gate, actor, companyId: approval.companyId };
  const projectId = approval.kind === 'request' ? approval.project?.id : undefined;
  if (approval.kind === 'proposal') return may(person, 'rules:manage');
  if (!may(person, 'approvals:answer', { projectId, of: { userId: approval.responsibleUserId } })) return false;
  if (approval.kind === 'request') return true;
  // The command runs on the gate's machine and then acts as whoever agreed, so it is not for a teammate to vouch for.
  if (isTeamMode(gate)) return may(person, 'instance:manage');
  return may(person, ACTIONS.find((action) => action === approval.action) ?? 'instance:manage');
}

/**
 * What is remembered serves the agent in all its work, so it takes the right to answer for the agent's own person.
 * Returns the project that it is held to, where that right goes no further.
 */
function demandRemembering(call: BoardCall, { agent, project }: RequestQuestion): string | undefined {
  const { gate, actor, companyId } = call;
  const of = { userId: getAgent(gate.store, companyId, agent.id).responsibleUserId };
  const mayIn = (projectId?: string) => may(call, 'approvals:answer', { projectId, of });
  if (of.userId === actor.userId || (mayIn() && listProjects(gate.store, companyId).every(({ id }) => mayIn(id))))
    return undefined;
  if (project && mayIn(project.id)) return project.id;
  throw refused(call, {
    reason: 'not_permitted',
    detail: `Someone else answers for ${agent.name} in its other work, so you can answer only this once.`,
  });
}

export const APPROVAL_ROUTES = [
  route(API.approvals.list, {
    handle({ gate, actor, companyId, query }) {
      const isListed = (approval: Approval) =>
        (query.companyId === undefined || approval.companyId === companyId) && goesTo(gate, actor, approval);
      return { approvals: gate.approvals.waiting().filter(isListed), missed: gate.approvals.missed().filter(isListed) };
    },
  }),
  route(API.approvals.answer, {
    handle(call) {
      const { gate, actor, companyId, params, body } = call;
      const approval = gate.approvals.get(companyId, params.id);
      if (!goesTo(gate, actor, approval)) throw notFound();
      // The person would have agreed to "Answer a question", and never seen what it was.
      if (approval.kind === 'administration' && actor.byConfirmation) {
        throw refused(call, {
          reason: 'wrong_actor',
          detail: 'One confirmation cannot give another. Answer it in Assent.',
        });
      }
      if (body.remember === 'always' || (body.remember && body.keep)) demand(call, 'rules:manage');
      if (body.addProject) demand(call, 'projects:manage');
      const onlyIn = body.remember && approval.kind === 'request' ? demandRemembering(call, approval) : undefined;
      return answerApproval(gate, actor, approval, { ...body, onlyIn });
    },
  }),
];
