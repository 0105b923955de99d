import type { Agent } from '../../shared/agent.ts';
import { invalid, notFound } from '../../shared/errors.ts';
import { msg } from '../../shared/messages/index.ts';
import { gateRequestOf, type GateRequest } from '../../shared/request.ts';
import type { RuleDraft, TriedDecision, TryRequest } from '../../shared/rule-review.ts';
import { machineOf, type FactSource } from '../access/machines.ts';
import type { Permit } from '../access/permit.ts';
import { NO_DISK } from '../effects/machine.ts';
import { storedAgentActor } from '../identity/actors.ts';
import { findAgent, listAgents } from '../store/agents.ts';
import type { Pipeline } from './pipeline.ts';
import { stanceOf } from './stance.ts';
import { pickNamed } from '../../shared/named.ts';
import { findEntry } from '../audit/log.ts';
import { loggedRequest } from '../rules/preview.ts';
import { entryDrafts, ruleDrafts } from './rule-drafts.ts';

/** The `launcher` that an agent's real shell calls come with. */
export type LauncherOf = (agent: Agent) => GateRequest['launcher'];

export type TrySource = FactSource & { launcherOf: LauncherOf };

/** A trace reveals links and secret files, so the gate's disk is used only for an instance admin. */
const callerFor = (source: FactSource, by: Permit, agent: Agent) => ({
  actor: storedAgentActor(agent),
  machine: { ...machineOf(source, agent.id), ...(!by.may('instance:manage') && { disk: NO_DISK, isLocal: false }) },
});

/** What would happen if an agent asked now, under the stored script or an unsaved one. Asks nobody, records nothing. */
export async function tryOut(
  source: TrySource,
  pipeline: Pipeline,
  by: Permit,
  { agent, script, ...request }: TryRequest & { script?: string },
): Promise<TriedDecision> {
  const agents = listAgents(source.store, by.companyId);
  const [first] = agents;
  if (!first) throw invalid(msg('error.rules.noAgentToTry'));
  if (!agent && agents.length > 1)
    throw invalid(msg('error.rules.chooseAgent', { agents: agents.map(({ name }) => name).join(', ') }));
  const asking = agent ? pickNamed(agents, agent, 'agent') : first;
  const caller = callerFor(source, by, asking);
  const asked = { ...gateRequestOf(request), launcher: source.launcherOf(asking) };
  const stance = asking.client ? stanceOf(source, caller.actor) : undefined;
  const trial = script === undefined ? {} : { script };
  const { decision, chain } = await pipeline.judge({ ...caller, stance }, asked, { trial });
  return { ...decision, drafts: chain ? ruleDrafts(chain) : [] };
}

/** The rules that would allow or deny the request of an audit entry. */
export async function draftsForEntry(
  source: TrySource,
  pipeline: Pipeline,
  by: Permit,
  id: number,
): Promise<RuleDraft[]> {
  const entry = findEntry(source.store, id, by.companyId);
  if (!entry) throw notFound();
  const [agent, request] = [findAgent(source.store, entry.callerId), loggedRequest(entry)];
  // Redaction can leave a request that no longer parses.
  const judged =
    agent && request && (await pipeline.judge(callerFor(source, by, agent), request).catch(() => undefined));
  return entryDrafts(entry, judged?.chain ? ruleDrafts(judged.chain) : []);
}
