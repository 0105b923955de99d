import type { AgentActor } from '../../../shared/access.ts';
import type { Opinion } from '../../../shared/decision.ts';
import { needsNoPermission, type Effect } from '../../../shared/effect.ts';
import type { Project } from '../../../shared/project.ts';
import { scriptRequest } from './script-job.ts';
import type { ScriptRunner } from './script-runner.ts';

/** What the user's script says of each effect that needs permission. */
export async function scriptOpinions(
  runner: ScriptRunner,
  source: string,
  effects: readonly Effect[],
  { actor, project, now }: { actor: AgentActor; project?: Project; now: number },
) {
  const caller = { id: actor.agentId, name: actor.name, isCurator: actor.isCurator };
  const asked = effects.filter((effect) => !needsNoPermission(effect));
  const requests = asked.map((effect) => scriptRequest(effect, caller, project, new Date(now)));
  const opinions = await runner.opinions({ source, requests });
  return new Map(
    asked.flatMap((effect, index): [Effect, Opinion][] => (opinions[index] ? [[effect, opinions[index]]] : [])),
  );
}
