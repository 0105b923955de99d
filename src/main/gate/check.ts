import { hash } from 'node:crypto';
import type { AskedEffect, RequestQuestion } from '../../shared/approval.ts';
import type { Decision, EffectTrace } from '../../shared/decision.ts';
import { messageOf } from '../../shared/errors.ts';
import { LIMITS } from '../../shared/limits.ts';
import { baseName } from '../../shared/paths.ts';
import type { GateRequest } from '../../shared/request.ts';
import type { Ending } from '../approvals/queue.ts';
import { askedEffect } from '../chain/suggestions.ts';
import { repositoryAround } from '../effects/machine.ts';
import { reidentify } from '../identity/identify.ts';
import type { Gate } from './gate.ts';
import { denial, judge, type Caller, type Judgement } from './judge.ts';
import { recordDecision, resourceOf } from './record.ts';

type Chain = NonNullable<Judgement['chain']>;

function questionOf(
  gate: Gate,
  { actor, machine = gate.machine }: Caller,
  request: GateRequest,
  { verdicts, situation }: Chain,
): RequestQuestion {
  const { attempts, patienceMs, ...shown } = request;
  const { project, places } = situation;
  return {
    ...shown,
    kind: 'request',
    agent: { id: actor.agentId, name: actor.name },
    project: project && { id: project.id, name: project.name },
    permissionType: attempts[0].permissionType,
    access: attempts[0].access,
    resource: resourceOf(request),
    effects: verdicts.map((verdict) => askedEffect(verdict, situation, (path) => repositoryAround(path, machine.disk))),
    offeredProject: places.repository ? { name: baseName(places.repository), root: places.repository } : undefined,
  };
}

async function judgeAgain(gate: Gate, caller: Caller, request: GateRequest): Promise<Decision> {
  try {
    const actor = reidentify(gate.store, caller.actor, gate.now());
    if (!actor) return denial('identify', 'unauthenticated', "The agent's credential ended while it waited.");
    return (await judge(gate, { ...caller, actor }, request)).decision;
  } catch (error) {
    return denial('effects', 'error', messageOf(error));
  }
}

const withSuggestion = ({ scopes, suggested, allowCanBeRemembered, ...trace }: AskedEffect): EffectTrace => ({
  ...trace,
  suggestion: allowCanBeRemembered ? scopes[suggested] : undefined,
});

const openEffects = ({ effects }: Decision) => effects.filter(({ result }) => result === 'AskUser');
const identityOf = ({ permissionType, access, resource, sensitive }: EffectTrace) =>
  `${permissionType} ${access} ${sensitive} ${resource}`;

/** A denial, for each way that a question can end other than by a person's allow. */
export function denialFor(ending: Ending): Decision {
  switch (ending.how) {
    case 'answered': {
      const { message } = ending.answer;
      return { ...denial('approval', 'answered', 'The person denied this.'), message: message?.trim() || undefined };
    }
    case 'timeout':
      return denial(
        'approval',
        'timeout',
        'Nobody answered in time, so this is denied. The person can allow it under "Missed" in Assent; then try it again.',
      );
    case 'withdrawn':
      return denial('approval', 'cancelled', 'The caller stopped waiting.');
    case 'quit':
      return denial('approval', 'cancelled', 'Assent quit before anyone answered. Ask the person to start it again.');
    case 'crowded':
      return denial(
        'approval',
        'needs_approval',
        `This agent has too much waiting (the limit is ${LIMITS.waitingPerAgent} questions, or fewer large ones). Try again once they are answered.`,
      );
    case 'settled':
      return denial('approval', 'cancelled', 'The rules changed while this waited. Try it again.');
  }
}

async function conclude(
  gate: Gate,
  caller: Caller,
  request: GateRequest,
  asked: Decision,
  ending: Ending,
): Promise<Decision> {
  const isAllowed = ending.how === 'answered' && ending.answer.result === 'Allowed';
  if (!isAllowed && ending.how !== 'settled') return { ...denialFor(ending), effects: asked.effects };

  const now = await judgeAgain(gate, caller, request);
  if (now.result === 'Denied') return now;
  if (ending.how !== 'answered') return now.result === 'Allowed' ? now : { ...denialFor(ending), effects: now.effects };

  // A link may have been re-pointed while the person read the question.
  const seen = new Set(asked.effects.map(identityOf));
  if (!openEffects(now).every((effect) => seen.has(identityOf(effect)))) {
    return {
      ...denial('approval', 'cancelled', 'What this would touch changed while it waited. Try it again.'),
      effects: now.effects,
    };
  }
  const message = ending.answer.message?.trim() || undefined;
  return {
    result: 'Allowed',
    reason: 'answered',
    stage: 'approval',
    explanation: 'The person allowed this.',
    message,
    effects: asked.effects,
  };
}

/** The whole pipeline from authorization on: judges, asks a person if it must, and records. Never returns AskUser. */
export async function check(gate: Gate, caller: Caller, request: GateRequest): Promise<Decision> {
  const { actor, signal } = caller;
  const { decision, project, chain } = await judge(gate, caller, request);
  const projectId = project?.id;
  if (decision.result !== 'AskUser' || !chain) return recordDecision(gate, actor, request, decision, { projectId });

  const { attempts, cwd, tool, changes, details } = request;
  const identity = [
    actor.agentId,
    actor.runId,
    chain.responsibleUserId,
    attempts,
    cwd,
    tool,
    changes,
    details,
    openEffects(decision).map(identityOf),
  ];
  const question = questionOf(gate, caller, request, chain);
  const ending = await gate.approvals.ask({
    companyId: actor.companyId,
    responsibleUserId: chain.responsibleUserId,
    question,
    key: hash('sha256', JSON.stringify(identity)),
    timeoutMs: Math.min(gate.snapshots.settings.timeoutSeconds * 1000, request.patienceMs ?? Infinity),
    signal,
    isStillOpen: async () => (await judgeAgain(gate, caller, request)).result === 'AskUser',
  });
  const asked = { ...decision, effects: question.effects.map(withSuggestion) };
  const answeredBy = ending.how === 'answered' ? ending.by : undefined;
  return recordDecision(gate, actor, request, await conclude(gate, caller, request, asked, ending), {
    projectId,
    answeredBy,
  });
}
