import type { Decision } from '../../shared/decision.ts';
import type { GateRequest } from '../../shared/request.ts';
import type { FactSource } from '../access/machines.ts';
import type { Permit } from '../access/permit.ts';
import type { Change, Changes } from '../audit/changes.ts';
import { storedAgentActor } from '../identity/actors.ts';
import { insertAgent } from '../store/agents.ts';
import { listProjects } from '../store/projects.ts';
import type { Pipeline } from './pipeline.ts';
import type { Removal } from './removal.ts';

const SAMPLE: GateRequest['attempts'] = [
  { permissionType: 'CommandLine', resource: 'git status && git push origin main' },
];

export interface SampleParts extends FactSource {
  changes: Changes;
  pipeline: Pipeline;
  removal: Removal;
}

/** Asks as a real curator would, and runs nothing. Its agent is deleted afterwards, so no answer reaches a real one. */
export async function sendSampleRequest(
  parts: SampleParts,
  by: Permit,
  change: Change,
  signal: AbortSignal,
): Promise<Decision> {
  const [{ store, machine, changes, pipeline, removal }, { actor, companyId }] = [parts, by];
  const agent = changes.commit(
    () => insertAgent(store, { name: 'Sample agent', isCurator: true, companyId, responsibleUserId: actor.userId }),
    () => [],
  );
  try {
    const cwd = listProjects(store, companyId).at(-1)?.root ?? machine.home;
    return await pipeline.check({ actor: storedAgentActor(agent), signal, isSample: true }, { attempts: SAMPLE, cwd });
  } finally {
    changes.commit(() => removal.agent(by, agent.id), change);
  }
}
