import type { OfferedScope, RuleOffer } from '../../shared/audit.ts';
import { isWithin } from '../../shared/paths.ts';
import { machineOf, type FactSource } from '../access/machines.ts';
import { offerKey } from '../audit/index/answers.ts';
import type { AuditReader } from '../audit/reader.ts';
import { patternCovers } from '../chain/matching.ts';
import type { Clause } from '../chain/situation.ts';
import { listAgents } from '../store/agents.ts';
import { listProjects } from '../store/projects.ts';
import { listRules } from '../store/rules.ts';
import { clauseOf } from './clause.ts';

const FEWEST_ANSWERS = 5;
const MOST_OFFERS = 3;

/** Whether the rule already settles all that the offer would. Only a curator is ever asked. */
function settles(rule: Clause, offer: Clause, now: number): boolean {
  return (
    now < (rule.expiresAt ?? Infinity) &&
    (rule.result !== 'Allowed' || (rule.coversCurators && (rule.outside === true || !offer.outside))) &&
    (['agentId', 'access', 'projectId'] as const).every((field) => !rule[field] || rule[field] === offer[field]) &&
    (!rule.folder || (!!offer.folder && isWithin(offer.folder, rule.folder))) &&
    patternCovers(rule.pattern, offer.pattern) &&
    (!rule.exact || (!!offer.exact && patternCovers(offer.pattern, rule.pattern)))
  );
}

/** What a person keeps allowing by hand, has no rule for, and has not turned down. */
export async function ruleOffers(
  source: FactSource,
  reader: AuditReader,
  companyId: string,
  now: number,
): Promise<RuleOffer[]> {
  const { store } = source;
  const habits = await reader.run('habits', companyId, FEWEST_ANSWERS);
  if (habits.length === 0) return [];
  const agents = listAgents(store, companyId);
  const projects = listProjects(store, companyId);
  const rules = listRules(store, companyId).flatMap((rule) =>
    rule.enabled ? clauseOf(rule, machineOf(source, rule.beingId)) : [],
  );

  const offers = habits.values().flatMap(({ key, count }) => {
    if (store.get('SELECT 1 FROM dismissed_offers WHERE company_id = ? AND offer = ?', companyId, key)) return [];
    const { beingId: agentId, scope } = JSON.parse(key) as OfferedScope;
    const agent = agents.find(({ id }) => id === agentId);
    if (!agent || (scope.projectId && !projects.some(({ id }) => id === scope.projectId))) return [];
    const offer = clauseOf({ ...scope, beingId: agentId, id: '', result: 'Allowed' }, machineOf(source, agentId));
    return rules.some((rule) => settles(rule, offer, now))
      ? []
      : [{ beingId: agentId, scope, count, agentName: agent.name }];
  });
  return [...offers.take(MOST_OFFERS)];
}

export function dismissOffer({ store }: FactSource, companyId: string, offer: OfferedScope) {
  store.run('INSERT OR IGNORE INTO dismissed_offers VALUES (?, ?)', companyId, offerKey(offer));
}
