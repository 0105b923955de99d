import type { BoardActor } from '../../shared/access.ts';
import type { Agent } from '../../shared/agent.ts';
import type { Topic } from '../../shared/events.ts';
import { deleteAgent } from '../store/agents.ts';
import type { Gate } from './gate.ts';

export const AGENT_REMOVAL_TOPICS: Topic[] = ['agents', 'keys', 'clients', 'rules', 'remembered', 'tool-permissions'];

/** Deletes an agent and all that is its own. Whatever it still asks is denied in the person's name. */
export function removeAgent({ store, remembered, approvals }: Gate, actor: BoardActor, agent: Agent) {
  deleteAgent(store, agent);
  remembered.forget(agent.id, () => true);
  const by = { id: actor.userId, name: actor.name };
  for (const approval of [...approvals.waiting(), ...approvals.missed()]) {
    if ('agent' in approval && approval.agent.id === agent.id)
      approvals.answer(approval, { how: 'answered', answer: { result: 'Denied' }, by });
  }
}
