import type { Opinion } from '../../shared/decision.ts';
import { leavesSandbox, type Effect } from '../../shared/effect.ts';
import { isWithin, mayBeWithin } from '../../shared/paths.ts';
import { match, namesExactly } from './matching.ts';
import { projectHolding, rootHolding, type Clause, type Situation } from './situation.ts';

/** Denies also apply in unconfirmed worktrees, so that removing a worktree's `.git` file does not lift them. */
function isInUnconfirmedWorktree(places: (string | undefined)[], projectId: string, projects: Situation['projects']) {
  const folders = projects.find(({ id }) => id === projectId)?.unconfirmedWorktrees ?? [];
  return folders.some((folder) => places.some((place) => place !== undefined && mayBeWithin(place, folder)));
}

/** A command belongs where it runs, which `cd` may have changed; any other effect, where the request was made. */
function isInPlace({ projectId, folder, result }: Clause, effect: Effect, situation: Situation): boolean {
  const { project, projects } = situation;
  const places = [situation.cwd, effect.permissionType === 'CommandLine' ? effect.cwd : undefined];
  if (result !== 'Allowed' && projectId && !folder && isInUnconfirmedWorktree(places, projectId, projects)) return true;
  if (effect.permissionType !== 'CommandLine') return !projectId || projectId === project?.id;
  const { cwd } = effect;
  const isInProject = !projectId || projectId === projectHolding(cwd, projects)?.id;
  if (result === 'Allowed') return isInProject && (!folder || (cwd !== undefined && isWithin(cwd, folder)));
  return cwd === undefined || ((isInProject || projectId === project?.id) && (!folder || mayBeWithin(cwd, folder)));
}

function checkoutOf(effect: Effect, { cwd, projects }: Situation): string | undefined {
  const folder = effect.permissionType === 'CommandLine' ? effect.cwd : cwd;
  return folder && rootHolding(folder, projects);
}

function applies(clause: Clause, effect: Effect, situation: Situation): boolean {
  const { agent, now, distrusted } = situation;
  if (now >= (clause.expiresAt ?? Infinity) || (clause.agentId && clause.agentId !== agent.id)) return false;
  if (clause.result === 'Allowed') {
    if (agent.isCurator && !clause.coversCurators) return false;
    if (clause.checkout && clause.checkout !== checkoutOf(effect, situation)) return false;
    if (
      distrusted &&
      !(namesExactly(clause.pattern, effect) && (clause.exact || effect.permissionType === 'FileAccess'))
    )
      return false;
  }
  return isInPlace(clause, effect, situation);
}

const opinionOf = (source: 'rule' | 'remembered', { id, label, labelMessage, expiresAt, result }: Clause): Opinion => ({
  source,
  result,
  id: id || undefined,
  label,
  labelMessage,
  expiresAt: expiresAt === undefined ? undefined : new Date(expiresAt).toISOString(),
});

const askInstead = (source: 'rule' | 'remembered', clause: Clause): Opinion => ({
  ...opinionOf(source, clause),
  result: 'AskUser',
  mayDeny: clause.result === 'Denied' || undefined,
});

/** A sensitive effect must be named exactly, and leaving the sandbox must be allowed as such. */
const isEnough = ({ pattern, outside }: Clause, effect: Effect) =>
  (!effect.sensitive || namesExactly(pattern, effect)) && (outside === true || !leavesSandbox(effect));

/** The first rule that matches decides. If an earlier deny only may match, the result is a question. */
function firstMatch(rules: readonly Clause[], effect: Effect, situation: Situation): Opinion[] {
  const opinions: Opinion[] = [];
  let passedBroadAllow = false;
  for (const rule of rules) {
    const matched = applies(rule, effect, situation) ? match(rule, effect) : 'no';
    if (matched === 'no') continue;
    if (matched === 'maybe') {
      if (opinions.length === 0) opinions.push(askInstead('rule', rule));
    } else if (rule.result !== 'Allowed') {
      return [...opinions, passedBroadAllow ? askInstead('rule', rule) : opinionOf('rule', rule)];
    } else if (isEnough(rule, effect)) {
      return [...opinions, opinionOf('rule', rule)];
    } else passedBroadAllow = true;
  }
  return opinions;
}

/** These are checked apart from the ordered list, so that they neither override a stricter rule nor are overridden. */
const standsAlone = ({ isFromRepository, result }: Clause) => isFromRepository === true && result !== 'Allowed';

export function ruleOpinions(effect: Effect, situation: Situation): Opinion[] {
  const rules = situation.rules.candidates(effect);
  if (!rules.some(standsAlone)) return firstMatch(rules, effect, situation);
  const lists = [rules.filter((rule) => !standsAlone(rule)), ...rules.filter(standsAlone).map((rule) => [rule])];
  return lists.flatMap((list) => firstMatch(list, effect, situation));
}

export function rememberedOpinions(effect: Effect, situation: Situation): Opinion[] {
  const opinions: Opinion[] = [];
  for (const answer of situation.remembered) {
    const matched = match(answer, effect);
    if (matched === 'no' || !applies(answer, effect, situation)) continue;
    if (answer.result === 'Allowed' && (situation.distrusted || !isEnough(answer, effect))) continue;
    opinions.push(matched === 'maybe' ? askInstead('remembered', answer) : opinionOf('remembered', answer));
  }
  return opinions;
}
