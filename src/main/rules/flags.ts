import { localizedOf, messageOf } from '../../shared/errors.ts';
import type { ReviewedRule, RuleFlags, RuleMention } from '../../shared/rule-review.ts';
import type { Rule } from '../../shared/rule.ts';
import { machineOf, type FactSource } from '../access/machines.ts';
import { patternCovers } from '../chain/matching.ts';
import { breadthOf } from '../chain/rule-review/breadth.ts';
import { narrowerOf } from './narrowing.ts';
import { EarlierRules } from '../chain/rule-review/shadows.ts';
import type { Clause } from '../chain/situation.ts';
import { effectsOf } from '../effects/analyze.ts';
import { emptyScan } from '../effects/search/search.ts';
import { clauseOf } from './clause.ts';
import { paced } from './pacing.ts';

export const mentionOf = ({ id, resourcePrefix, result }: Rule, position: number): RuleMention => ({
  id,
  position,
  resourcePrefix,
  result,
});

export const isExpired = ({ expiresAt }: Pick<Rule, 'expiresAt'>, now: number) =>
  expiresAt !== null && Date.parse(expiresAt) <= now;

function namesSensitiveEffect(source: FactSource, { permissionType, resourcePrefix, access, beingId }: Rule): boolean {
  const machine = machineOf(source, beingId);
  const attempt = { permissionType, resource: resourcePrefix.replace(/^=/, ''), access: access ?? undefined };
  try {
    return effectsOf(attempt, { machine, isScratch: () => false, cwd: machine.home, scan: () => emptyScan(true) }).some(
      ({ sensitive }) => sensitive,
    );
  } catch {
    // Some prefixes, such as `POST example.com`, cannot be parsed as a request.
    return false;
  }
}

/** A broader allow does not cover a sensitive effect, so it does not shadow an allow that names one. */
function shadowOf(source: FactSource, rule: Rule, clause: Clause, earlier: EarlierRules): Clause | undefined {
  const covering = earlier.covering(clause);
  const isPassedBy = covering.length > 0 && rule.result === 'Allowed' && namesSensitiveEffect(source, rule);
  return covering.find(
    (outer) => !isPassedBy || outer.result !== 'Allowed' || patternCovers(clause.pattern, outer.pattern),
  );
}

/** The rules, each with its place and what a person should know about it. */
export async function reviewRules(
  source: FactSource,
  rules: readonly Rule[],
  now: number,
  parsed?: ReadonlyMap<string, Clause>,
): Promise<ReviewedRule[]> {
  const earlier = new EarlierRules();
  const mentions = new Map<string, RuleMention>();

  function flagsOf(rule: Rule, position: number): RuleFlags {
    const machine = machineOf(source, rule.beingId);
    const clause = (machine.isLocal && parsed?.get(rule.id)) || clauseOf(rule, machine);
    const broad = breadthOf(clause, machine.home);
    if (isExpired(rule, now)) return { broad, expired: true };
    const shadow = shadowOf(source, rule, clause, earlier);
    if (rule.enabled && !shadow) {
      earlier.add(clause);
      mentions.set(rule.id, mentionOf(rule, position));
    }
    return { broad, narrower: narrowerOf(clause, machine.home), shadowedBy: shadow && mentions.get(shadow.id) };
  }

  const reviewed: ReviewedRule[] = [];
  for await (const rule of paced(rules)) {
    const position = reviewed.length + 1;
    try {
      reviewed.push({ ...rule, position, flags: flagsOf(rule, position) });
    } catch (error) {
      reviewed.push({
        ...rule,
        position,
        flags: { unreadable: messageOf(error), unreadableMessage: localizedOf(error) },
      });
    }
  }
  return reviewed;
}
