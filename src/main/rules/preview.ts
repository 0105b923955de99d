import type { AgentActor } from '../../shared/access.ts';
import type { AuditEntry } from '../../shared/audit.ts';
import type { Decision } from '../../shared/decision.ts';
import type { GateRequest } from '../../shared/request.ts';
import type { ChangePreview, RuleChange, TurnedDecision } from '../../shared/rule-review.ts';
import { withDefaults, type Rule } from '../../shared/rule.ts';
import { machineOf, type FactSource } from '../access/machines.ts';
import { toEntry, type AuditRow } from '../audit/log.ts';
import { PrefixIndex } from '../chain/prefix-index.ts';
import type { Clause } from '../chain/situation.ts';
import { locateClause } from '../effects/locate.ts';
import { withStatCache } from '../effects/stat-cache.ts';
import type { Machine } from '../effects/machine.ts';
import { storedAgentActor } from '../identity/actors.ts';
import { listAgents } from '../store/agents.ts';
import { getRule, listRules, newHistory } from '../store/rules.ts';
import { clauseOf } from './clause.ts';
import { locateRules, type Snapshot, type Snapshots } from './snapshots.ts';
import { allowToPlaceAbove, checkedRule } from './editing.ts';
import { mentionOf, reviewRules } from './flags.ts';
import { paced } from './pacing.ts';
import { typedRule } from './typed-rule.ts';

export interface PreviewSources extends FactSource {
  now: () => number;
  snapshots: Snapshots;
  /** What the gate would decide, with `trial` in place of what is stored. */
  evaluate: (caller: { actor: AgentActor }, request: GateRequest, trial?: Partial<Snapshot>) => Promise<Decision>;
}

const MOST_ENTRIES = 500;
/** Bounds the search for a quiet company's entries in a busy log. */
const MOST_ROWS = 20_000;
const MOST_MS = 2000;

const latestDecisions = ({ store }: FactSource, companyId: string) =>
  store
    .all<AuditRow>(
      `SELECT * FROM audit WHERE id > (SELECT max(id) FROM audit) - ? AND company_id = ? AND kind = 'decision'
       ORDER BY id DESC LIMIT ?`,
      MOST_ROWS,
      companyId,
      MOST_ENTRIES,
    )
    .values()
    .map(toEntry);

/** The request of an entry that reached the chain. */
export function loggedRequest({
  permissionType,
  resource,
  access,
  attempts,
  cwd,
  tool,
  effects,
  confinement,
}: AuditEntry): GateRequest | undefined {
  if (!permissionType || !effects?.length) return undefined;
  // No rule for a command decides how a program that is confined as a whole runs.
  if (effects.some(({ summary }) => summary === 'runs_confined')) return undefined;
  const launcher = confinement && confinement.cause !== 'not_launched' ? 'assent' : undefined;
  const [first = { permissionType, resource, access }, ...rest] = attempts ?? [];
  return { attempts: [first, ...rest], cwd, tool, launcher };
}

/** Judges the latest requests under the stored rules and under the trial, and keeps those that differ. */
export async function replay(
  sources: PreviewSources,
  companyId: string,
  trialOn: (machine: Machine) => Partial<Snapshot>,
  onTrial?: (decision: Decision) => void,
) {
  const actors = new Map(listAgents(sources.store, companyId).map((agent) => [agent.id, storedAgentActor(agent)]));
  const seen = new Map<string, TurnedDecision | undefined>();
  const deadline = performance.now() + MOST_MS;
  let examined = 0;

  for await (const entry of paced(latestDecisions(sources, companyId))) {
    if (performance.now() > deadline) break;
    const [actor, request] = [actors.get(entry.callerId), loggedRequest(entry)];
    if (!actor || !request) continue;
    const key = JSON.stringify([entry.callerId, request]);
    if (!seen.has(key)) {
      // Redaction can leave a request that no longer parses.
      const judged = (trial?: Partial<Snapshot>) => sources.evaluate({ actor }, request, trial).catch(() => undefined);
      const [stored, tried] = [await judged(), await judged(trialOn(machineOf(sources, actor.agentId)))];
      if (!stored || !tried) continue;
      onTrial?.(tried);
      const [before, after] = [stored.result, tried.result];
      const { resource, callerName, timestamp: lastAt } = entry;
      const { permissionType } = request.attempts[0];
      seen.set(
        key,
        before === after ? undefined : { permissionType, resource, callerName, lastAt, times: 0, before, after },
      );
    }
    const turned = seen.get(key);
    if (turned) turned.times++;
    examined++;
  }
  return { examined, turned: [...seen.values()].filter((turned) => turned !== undefined) };
}

/** Where a rule would be placed, how it would be flagged, and which past decisions it would change. Stores nothing. */
export async function previewChange(
  sources: PreviewSources,
  companyId: string,
  { id, rule: input }: RuleChange,
): Promise<ChangePreview> {
  const old = id === undefined ? undefined : getRule(sources.store, companyId, id);
  const rule: Rule = {
    ...(old ?? newHistory()),
    ...withDefaults(checkedRule(sources, companyId, typedRule(input, old), old)),
  };
  const stored = listRules(sources.store, companyId);
  const { rules: indexed, projects } = sources.snapshots.of(companyId, sources.machine);
  // Reversed, so that a rule is kept and not its copies for worktrees.
  const parsed = new Map(indexed.all.toReversed().map((clause) => [clause.id, clause]));
  parsed.set(rule.id, clauseOf(rule, sources.machine));
  const above = allowToPlaceAbove(sources, stored, rule, old, parsed);
  const taken = stored.findIndex((each) => each.id === (above ?? old)?.id);
  const index = taken < 0 ? stored.length : taken;
  const rules = stored.filter((each) => each.id !== rule.id).toSpliced(index, 0, rule);

  const clauses = rules.flatMap((each) => (each.enabled && parsed.get(each.id)) || []);
  const { disk } = withStatCache(sources.machine);
  const withRepositories = (own: Clause[], machine: Machine) =>
    new PrefixIndex([
      ...own,
      ...sources.snapshots.of(companyId, machine).rules.all.filter((each) => each.isFromRepository),
    ]);
  const trial = withRepositories(
    clauses.flatMap((clause) => locateClause(clause, projects, disk)),
    sources.machine,
  );
  // On another machine the same rules name other paths.
  const elsewhere = new Map<string, Snapshot['rules']>();
  function trialOn(machine: Machine) {
    if (machine.isLocal) return { rules: trial };
    if (!elsewhere.has(machine.home))
      elsewhere.set(machine.home, withRepositories(locateRules(rules, machine), machine));
    return { rules: elsewhere.get(machine.home) };
  }
  return {
    position: index + 1,
    placedAbove: above && mentionOf(above, index + 1),
    flags: (await reviewRules(sources, rules.slice(0, index + 1), sources.now(), parsed)).at(-1)?.flags ?? {},
    ...(await replay(sources, companyId, trialOn)),
  };
}
