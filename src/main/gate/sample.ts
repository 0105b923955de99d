import type { BoardActor } from '../../shared/access.ts';
import type { Decision } from '../../shared/decision.ts';
import { storedAgentActor } from '../identity/actors.ts';
import { insertAgent } from '../store/agents.ts';
import { listProjects } from '../store/projects.ts';
import { AGENT_REMOVAL_TOPICS, removeAgent } from './agents.ts';
import { check } from './check.ts';
import type { Gate } from './gate.ts';

const SAMPLE_COMMAND = 'git status && git push origin main';

/**
 * Asks as a real curator would, and runs nothing. The agent lasts only as long as its question,
 * so no answer to the sample can grant anything to a real one.
 */
export async function sendSampleRequest(
  gate: Gate,
  person: BoardActor,
  companyId: string,
  signal: AbortSignal,
): Promise<Decision> {
  const { store } = gate;
  const agent = insertAgent(store, {
    name: 'Sample agent',
    isCurator: true,
    companyId,
    responsibleUserId: person.userId,
  });
  try {
    const actor = storedAgentActor(agent);
    const cwd = listProjects(store, companyId).at(-1)?.root ?? gate.machine.home;
    return await check(
      gate,
      { actor, signal },
      { attempts: [{ permissionType: 'CommandLine', resource: SAMPLE_COMMAND }], cwd },
    );
  } finally {
    removeAgent(gate, person, agent);
    for (const topic of AGENT_REMOVAL_TOPICS) gate.events.publish({ topic, companyId });
  }
}
