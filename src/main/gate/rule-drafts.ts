// The rules that "Make a rule" offers. Each is tried on its effect first, so that none is offered that would not match.
import type { AuditEntry } from '../../shared/audit.ts';
import type { EffectTrace } from '../../shared/decision.ts';
import type { RuleDraft } from '../../shared/rule-review.ts';
import type { RuleInput, Scope } from '../../shared/rule.ts';
import { judgeEffects, type Verdict } from '../chain/chain.ts';
import { PrefixIndex } from '../chain/prefix-index.ts';
import type { Clause } from '../chain/situation.ts';
import { askedEffect } from '../chain/suggestions.ts';
import { locateClause } from '../effects/locate.ts';
import { repositoryAround } from '../effects/machine.ts';
import { clauseOf } from '../rules/clause.ts';
import { typedRule } from '../rules/typed-rule.ts';
import type { Chain } from './judgement.ts';

const DRAFT_ID = 'draft';
const MOST_FOR_AN_ENTRY = 3;

const allowOf = (scope: Scope, agentId: string): RuleInput => ({
  ...scope,
  beingId: agentId,
  result: 'Allowed',
  coversCurators: true,
});
const denyOf = ({ outside, ...scope }: Scope): RuleInput => ({ ...scope, result: 'Denied' });

/** Remembered answers are left out, since a rule is meant to outlast them. */
function verdictUnder(rules: readonly Clause[], { effect }: Verdict, { situation }: Chain) {
  const effects = effect.via ? [effect.via, effect] : [effect];
  const verdicts = judgeEffects(effects, { ...situation, rules: new PrefixIndex([...rules]), remembered: [] });
  return verdicts.find((each) => each.effect === effect);
}

function wouldDecide(rule: RuleInput, verdict: Verdict, chain: Chain): boolean {
  const { situation, machine } = chain;
  const stored = situation.rules.candidates(verdict.effect);
  try {
    const clause = clauseOf({ ...typedRule({ ...rule, wildcards: false }), id: DRAFT_ID }, machine);
    const added = locateClause(clause, situation.projects, machine.disk);
    const after = verdictUnder(
      rule.result === 'Allowed' ? [...stored, ...added] : [...added, ...stored],
      verdict,
      chain,
    );
    const isMatched = after?.opinions.some(({ id, result }) => id === DRAFT_ID && result === rule.result);
    return isMatched === true && after?.result === rule.result;
  } catch {
    // Not every effect can be written as a rule.
    return false;
  }
}

function draftOf(judged: Verdict, chain: Chain): RuleDraft {
  const { situation, machine } = chain;
  const { permissionType, resource } = judged.effect;
  const isRemembered = judged.decidedBy.source === 'remembered';
  const verdict = (isRemembered && verdictUnder(situation.rules.candidates(judged.effect), judged, chain)) || judged;
  const { access, scopes, suggested, allowCanBeRemembered } = askedEffect(
    { ...verdict, result: 'AskUser' },
    situation,
    (path) => repositoryAround(path, machine.disk),
  );
  const isOpen = ['default', 'sensitivity'].includes(verdict.decidedBy.source);
  // The dialog's suggestion comes first, then the narrower scopes.
  const offered = scopes.slice(0, Math.max(suggested, 0) + 1).reverse();
  const allows = allowCanBeRemembered ? offered.map((scope) => allowOf(scope, situation.agent.id)) : [];
  const plain = { permissionType, resourcePrefix: resource, access };
  const denies = isOpen ? [...offered, plain] : verdict.result === 'Denied' ? [] : [plain, ...offered];
  const firstToDecide = (rules: RuleInput[]) => rules.find((rule) => wouldDecide(rule, verdict, chain));
  return { permissionType, resource, access, allow: firstToDecide(allows), deny: firstToDecide(denies.map(denyOf)) };
}

/** A draft for each effect that a new rule could allow or deny. */
export const ruleDrafts = (chain: Chain): RuleDraft[] =>
  chain.verdicts
    .filter(({ decidedBy }) => decidedBy.source !== 'command')
    .map((verdict) => draftOf(verdict, chain))
    .filter(({ allow, deny }) => allow ?? deny);

/** The drafts for an entry's asked or denied effects, or else for all. `current` are those of its request today. */
export function entryDrafts({ effects = [], callerId }: AuditEntry, current: RuleDraft[]): RuleDraft[] {
  function draftsOf({ permissionType, resource, access, suggestion }: EffectTrace): RuleDraft[] {
    if (suggestion)
      return [{ permissionType, resource, access, allow: allowOf(suggestion, callerId), deny: denyOf(suggestion) }];
    return current.filter((each) => each.resource === resource && each.access === access);
  }
  const readable = effects.filter(({ resource }) => !resource.includes('[redacted]'));
  const contested = readable.filter(({ result }) => result !== 'Allowed');
  const drafts = (contested.length > 0 ? contested : readable).flatMap(draftsOf);
  const distinct = new Map(drafts.map((draft) => [(draft.allow ?? draft.deny)?.resourcePrefix, draft]));
  return [...distinct.values()].slice(0, MOST_FOR_AN_ENTRY);
}
