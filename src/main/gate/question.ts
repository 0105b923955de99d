import { hash } from 'node:crypto';
import type { AskedEffect, Asker, RequestQuestion } from '../../shared/approval.ts';
import { openEffects, type Decision, type EffectTrace } from '../../shared/decision.ts';
import { baseName } from '../../shared/paths.ts';
import { resourceOf, type GateRequest } from '../../shared/request.ts';
import type { SessionLabel } from '../../shared/session-label.ts';
import { askedEffect } from '../chain/suggestions.ts';
import { repositoryAround } from '../effects/machine.ts';
import { shortName } from '../sessions/labels.ts';
import type { Caller, Chain } from './judgement.ts';

export function questionOf(
  agent: Asker,
  request: GateRequest,
  { verdicts, situation, machine, confinement }: Chain,
  session: SessionLabel | undefined,
): RequestQuestion {
  const { attempts, cwd, tool, sessionId, claim, claimMessage, changes, details, runningCommand, resolvedName } =
    request;
  const { project, places } = situation;
  return {
    ...{ cwd, tool, sessionId, claim, claimMessage, changes, details, runningCommand, resolvedName },
    kind: 'request',
    session,
    subagent: (request.subagent && shortName(request.subagent)) ?? undefined,
    confinement,
    agent,
    project: project && { id: project.id, name: project.name },
    permissionType: attempts[0].permissionType,
    access: attempts[0].access,
    resource: resourceOf(request),
    effects: verdicts.map((verdict) => askedEffect(verdict, situation, (path) => repositoryAround(path, machine.disk))),
    offeredProject: places.repository ? { name: baseName(places.repository), root: places.repository } : undefined,
  };
}

/** Equal for the same request from the same session. */
export function requestKey({ actor }: Caller, request: GateRequest, { responsibleUserId }: Chain): string {
  const { sessionId, attempts, cwd, tool, changes, details, runningCommand } = request;
  const identity = [actor.agentId, actor.runId, responsibleUserId, sessionId, attempts, cwd, tool, changes, details];
  return hash('sha256', JSON.stringify([...identity, request.searchPattern, runningCommand]));
}

/** An asked effect as the audit log keeps it: with the suggested scope alone. */
export const withSuggestion = ({ scopes, suggested, allowCanBeRemembered, ...trace }: AskedEffect): EffectTrace => ({
  ...trace,
  suggestion: allowCanBeRemembered ? scopes[suggested] : undefined,
});

export const effectKey = ({ permissionType, access, resource, sensitive }: EffectTrace) =>
  `${permissionType} ${access} ${sensitive} ${resource}`;

/** Whether the person saw what would happen now. A link may have been re-pointed, or the sandbox switched off. */
export function wereAllShown(now: Decision, shown: Decision): boolean {
  const seen = new Set(openEffects(shown.effects).map(effectKey));
  const isAsConfined = now.confinement?.isConfined === shown.confinement?.isConfined;
  return isAsConfined && openEffects(now.effects).every((effect) => seen.has(effectKey(effect)));
}
