import { randomUUID } from 'node:crypto';
import type { BoardActor } from '../../shared/access.ts';
import {
  REMEMBER_MS,
  type Answer,
  type AnswerOutcome,
  type Approval,
  type AskedEffect,
  type RequestQuestion,
} from '../../shared/approval.ts';
import { invalid } from '../../shared/errors.ts';
import type { Topic } from '../../shared/events.ts';
import type { Project } from '../../shared/project.ts';
import type { RememberedAnswer, Scope } from '../../shared/rule.ts';
import { machineOf } from '../access/machines.ts';
import { redactorFor } from '../audit/redact.ts';
import { patternCovers } from '../chain/matching.ts';
import type { Machine } from '../effects/machine.ts';
import { parsePattern } from '../effects/patterns.ts';
import { listProjects } from '../store/projects.ts';
import type { Gate } from './gate.ts';
import { addProject } from './projects.ts';
import { recordChange } from './record.ts';
import { placeRule } from '../rules/editing.ts';
import { clauseOf } from './snapshots.ts';

/** A chosen scope is one that was offered, or a widening of the narrowest. A sensitive effect is allowed only as offered. */
function fits(machine: Machine, scope: Scope, effect: AskedEffect, allows: boolean): boolean {
  const [narrowest] = effect.scopes;
  if (!narrowest || narrowest.permissionType !== scope.permissionType) return false;
  if (
    !(['access', 'projectId', 'folder'] as const).every((field) => !scope[field] || scope[field] === narrowest[field])
  )
    return false;
  const [chosen, needed] = [parsePattern(scope, true, machine), parsePattern(narrowest, true, machine)];
  const isWithinChosen = (offered: Scope) => patternCovers(chosen, parsePattern(offered, true, machine));
  if (scope.only) return effect.scopes.some(isWithinChosen);
  const mustBeWhole = scope.exact || (allows && effect.sensitive);
  return patternCovers(chosen, needed) && (!mustBeWhole || patternCovers(needed, chosen));
}

function chooseScopes(gate: Gate, question: RequestQuestion, answer: Answer) {
  const machine = machineOf(gate, question.agent.id);
  const allows = answer.result === 'Allowed';
  const open = question.effects.filter(
    ({ result, decidedBy }) => result === 'AskUser' && decidedBy.source !== 'command',
  );
  const memorable = answer.remember ? open.filter((effect) => !allows || effect.allowCanBeRemembered) : [];
  const chosen =
    (answer.remember && answer.scopes) ?? memorable.flatMap(({ scopes, suggested }) => scopes[suggested] ?? []);
  const scopes = [...new Map(chosen.map((scope) => [JSON.stringify(scope), scope])).values()];

  const stray = scopes.find((scope) => !memorable.some((effect) => fits(machine, scope, effect, allows)));
  if (stray) throw invalid(`"${stray.resourcePrefix}" does not match any part of this request that can be remembered.`);
  const isCovered = (effect: AskedEffect) =>
    memorable.includes(effect) && scopes.some((scope) => fits(machine, scope, effect, allows));
  return { scopes, notRemembered: open.filter((effect) => !isCovered(effect)).map(({ resource }) => resource) };
}

const redactorOf = ({ resource, effects }: RequestQuestion) =>
  redactorFor([resource, ...effects.map((effect) => effect.resource)]);

const redactedScope = (scope: Scope, redact: (text: string) => string) => ({
  ...scope,
  resourcePrefix: redact(scope.resourcePrefix),
  folder: scope.folder && redact(scope.folder),
});

/** A rule is saved and exported as it is written, so such a scope stays in memory. */
export const holdsSecret = ({ resourcePrefix, folder }: Scope, redact: (text: string) => string) =>
  [resourcePrefix, folder ?? ''].some((text) => redact(text) !== text);

/** With `onlyIn`, whatever is remembered holds in that project alone. */
type GivenAnswer = Answer & { onlyIn?: string };

type Stored = AnswerOutcome & { project?: Project };

function storeRequestAnswer(gate: Gate, companyId: string, question: RequestQuestion, answer: GivenAnswer): Stored {
  const { result, remember, keep, onlyIn, coversCurators = true } = answer;
  const { scopes, notRemembered } = chooseScopes(gate, question, answer);
  const offered = answer.addProject ? question.offeredProject : undefined;
  if (answer.addProject && !offered) throw invalid('This question offers no project.');
  const isNew = offered && !listProjects(gate.store, companyId).some(({ root }) => root === offered.root);
  const project = isNew ? addProject(gate, companyId, { ...offered, level: 'edit' }) : undefined;

  const outcome: Stored = { result, remembered: [], rules: [], notRemembered, project };
  const after = (span: keyof typeof REMEMBER_MS) => new Date(gate.now() + REMEMBER_MS[span]).toISOString();
  const expiresAt = remember && remember !== 'always' ? after(remember) : undefined;
  const redact = redactorOf(question);
  for (const scope of scopes) {
    const common = { ...scope, ...(onlyIn && { projectId: onlyIn }), result, beingId: question.agent.id };
    const isSaved = (keep || !expiresAt) && !holdsSecret(scope, redact);
    if (isSaved) outcome.rules.push(placeRule(gate, companyId, { ...common, expiresAt, coversCurators }));
    else outcome.remembered.push({ ...common, id: randomUUID(), expiresAt: expiresAt ?? after('30d') });
  }
  return outcome;
}

function storeAnswer(gate: Gate, approval: Approval, answer: GivenAnswer): Stored {
  if (approval.kind === 'request') return storeRequestAnswer(gate, approval.companyId, approval, answer);
  const isAccepted = approval.kind === 'proposal' && answer.result === 'Allowed';
  const rules = isAccepted ? [placeRule(gate, approval.companyId, approval.rule)] : [];
  return { result: answer.result, remembered: [], rules, notRemembered: [] };
}

function remember(gate: Gate, companyId: string, answer: RememberedAnswer) {
  const clause = clauseOf({ ...answer, coversCurators: true }, machineOf(gate, answer.beingId));
  gate.remembered.add({ ...clause, companyId, answer, expiresAt: Date.parse(answer.expiresAt) });
}

/** Stores what the person chose to keep, then lets the caller go on. A failure changes nothing and leaves the question open. */
export function answerApproval(gate: Gate, actor: BoardActor, approval: Approval, answer: GivenAnswer): AnswerOutcome {
  const { companyId } = approval;
  const topics: Topic[] = [];
  const { project, ...outcome } = gate.store.transaction(() => {
    const stored = storeAnswer(gate, approval, answer);
    const note = (topic: Topic, summary: string, details: unknown) => {
      recordChange(gate, actor, companyId, { what: `POST /api/approvals/${approval.id}`, summary, details });
      topics.push(topic);
    };
    if (stored.project) note('projects', 'Add a project', stored.project);
    if (stored.rules.length > 0) note('rules', 'Save an answer as a rule', stored.rules);
    if (stored.remembered.length > 0 && approval.kind === 'request') {
      const redact = redactorOf(approval);
      const shown = stored.remembered.map((each) => redactedScope(each, redact));
      note('remembered', 'Remember an answer', shown);
    }
    // An allow that could not be logged would reach the agent as a denial, with the question gone.
    if (answer.result === 'Allowed') gate.store.proveWritable();
    return stored;
  });
  for (const each of outcome.remembered) remember(gate, companyId, each);

  gate.approvals.answer(approval, { how: 'answered', answer, by: { id: actor.userId, name: actor.name } });
  for (const topic of topics) gate.events.publish({ topic, companyId });
  if (topics.length > 0) gate.events.publish({ topic: 'audit', companyId });
  return outcome;
}
