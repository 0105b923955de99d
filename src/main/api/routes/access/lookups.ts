import type { BoardActor, Member } from '../../../../shared/access.ts';
import type { CredentialScope } from '../../../../shared/run.ts';
import type { Agent } from '../../../../shared/agent.ts';
import { invalid } from '../../../../shared/errors.ts';
import { agentFacts, personFacts, taskIdOf } from '../../../access/gather.ts';
import { machineOf } from '../../../access/machines.ts';
import { isActive } from '../../../access/roles.ts';
import { assignmentOf } from '../../../access/task-tree.ts';
import { realPath, type Machine } from '../../../effects/machine.ts';
import { folderPath } from '../../../effects/patterns.ts';
import { canBeProject } from '../../../gate/judge.ts';
import { storedAgentActor } from '../../../identity/actors.ts';
import { listAgents } from '../../../store/agents.ts';
import { listMembers } from '../../../store/members.ts';
import { listTasks, saveTask } from '../../../store/tasks.ts';
import { demand, pick, type Attempting } from '../../permit.ts';

export type BoardCall = Attempting & { actor: BoardActor };

/** By id, by name, or by the client that it was connected for. */
export function pickAgent({ gate, companyId }: Attempting, reference: string): Agent {
  const agents = listAgents(gate.store, companyId);
  return agents.findLast(({ client, machine }) => client === reference && !machine) ?? pick(agents, reference);
}

/** By the membership's id, the user's or agent's own, or a name. */
export function pickMember({ gate, companyId }: Attempting, reference: string, kind?: Member['kind']): Member {
  const members = listMembers(gate.store, companyId).filter((member) => member.kind === (kind ?? member.kind));
  return members.find(({ principalId }) => principalId === reference) ?? pick(members, reference);
}

export const pickTask = ({ gate, companyId }: Attempting, reference: string) =>
  pick(listTasks(gate.store, companyId), reference);

/** Pinned to where its links lead today, so that an agent cannot widen it by re-pointing one. */
export function confiningFolder(text: string, { home, disk }: Machine): string {
  const folder = realPath(folderPath(text, home), disk);
  if (canBeProject(folder, home)) return folder;
  throw invalid(
    `${folder} is a root or a home folder, or holds one, so it would confine nothing. Choose a folder inside it.`,
  );
}

/** An instance admin can manage a company without belonging to it, but cannot answer for its agents. */
export function demandMembership({ gate, actor, companyId }: BoardCall) {
  if (isActive(personFacts(gate.store, actor.userId).standings.get(companyId))) return;
  throw invalid('Only an active member of the company can answer for an agent. Add yourself as a member first.');
}

/** The id of a task that the agent may work on. Naming one that nobody has is assigning it. */
function openedTask(call: BoardCall, agent: Agent, reference: string, mayAssign: boolean): string {
  const { gate, actor, companyId } = call;
  const task = pickTask(call, reference);
  if (agentFacts(gate, storedAgentActor(agent)).openTaskIds.has(task.id)) return task.id;
  if (!mayAssign || assignmentOf(listTasks(gate.store, companyId), task.id)?.assigneeId) {
    throw invalid(
      `The task "${task.name}" is not open to ${agent.name}. Assign it to that agent, or grant it tasks:work on it.`,
    );
  }
  demand(call, 'tasks:manage');
  return saveTask(gate.store, companyId, { ...task, assigneeId: agent.id, assignedBy: actor.userId }).id;
}

function resolved(call: BoardCall, agent: Agent, scope: CredentialScope): CredentialScope {
  switch (scope.kind) {
    case 'standard':
      return scope;
    case 'skill_test':
      return { ...scope, folder: confiningFolder(scope.folder, machineOf(call.gate, agent.id)) };
    case 'task_bridge':
      return { ...scope, taskId: openedTask(call, agent, scope.taskId, true) };
    case 'watchdog':
      return {
        ...scope,
        watchedTaskId: openedTask(call, agent, scope.watchedTaskId, false),
        reviewTaskId: openedTask(call, agent, scope.reviewTaskId, true),
      };
  }
}

/** The scope of a new key or run, as it is stored. Call it in a transaction. */
export function checkedScope(call: BoardCall, agent: Agent, input: CredentialScope): CredentialScope {
  demandMembership(call);
  const scope = resolved(call, agent, input);
  const assignment = assignmentOf(listTasks(call.gate.store, call.companyId), taskIdOf(scope) ?? '');
  // The credential would act for the assigner, who may have more than the caller.
  if (assignment?.assigneeId === agent.id && assignment.assignedBy !== call.actor.userId)
    demand(call, 'members:manage');
  return scope;
}
