import { randomUUID } from 'node:crypto';
import { isDeepStrictEqual } from 'node:util';
import type { AgentActor } from '../../shared/access.ts';
import { openEffects, type EffectTrace } from '../../shared/decision.ts';
import type { GatewayCall } from '../../shared/gateway.ts';
import { explained, msg } from '../../shared/messages/index.ts';
import type { RecentAllow, RecentAllows } from '../approvals/recent-allows.ts';
import type { Caller } from '../gate/judgement.ts';
import type { EarlierAllow, Pipeline } from '../gate/pipeline.ts';
import { respelled, toolCallRequest } from './tool-call.ts';
import { toolClaim } from './tool-claim.ts';

export interface GatewayParts {
  pipeline: Pipeline;
  recentAllows: RecentAllows;
}

type Earlier = RecentAllow<'mcpCall'>;

/** A retry matches only the gateway's own earlier allow. A first call matches a hook's, made for the same person. */
function isSameCall(earlier: Earlier, actor: AgentActor, call: GatewayCall): boolean {
  const isSameCaller =
    (call.isRetry
      ? earlier.seenBy === 'gateway' && earlier.actor.agentId === actor.agentId
      : earlier.seenBy === 'hook') &&
    earlier.actor.companyId === actor.companyId &&
    earlier.actor.responsibleUserId === actor.responsibleUserId;
  const isSameTool =
    earlier.callId && call.callId
      ? earlier.callId === call.callId && respelled(earlier.call.tool) === respelled(call.tool)
      : earlier.call.server === call.server && earlier.call.tool === call.tool;
  return isSameCaller && isSameTool && isDeepStrictEqual(earlier.call.arguments, call.arguments);
}

// A hook may know the server by another name, so a function is compared by its kind alone.
const identityOf = ({ permissionType, access, resource }: EffectTrace) =>
  permissionType === 'Function' ? resource.split(':')[0] : `${permissionType} ${access} ${resource}`;

/** The earlier decision must have covered the effect, and by a person's answer where the gateway's identity needs one. */
function isSettledBy({ decision }: Earlier, effect: EffectTrace, distrusted: boolean): boolean {
  const needsPerson = distrusted || effect.decidedBy.source !== 'default';
  const wasSeen = decision.effects.some((each) => identityOf(each) === identityOf(effect));
  return wasSeen && (!needsPerson || decision.reason === 'answered');
}

const allowAgain =
  (earlier: Earlier): EarlierAllow =>
  ({ effects }, { situation }) => {
    if (!openEffects(effects).every((effect) => isSettledBy(earlier, effect, situation.distrusted))) return undefined;
    return {
      ...earlier.decision,
      effects,
      ...explained(msg('decision.justAllowed', { agent: earlier.actor.name })),
    };
  };

/** Judges a call under the gateway's own identity. An earlier allow can replace the question, but never a deny. */
export async function checkForGateway({ pipeline, recentAllows }: GatewayParts, caller: Caller, call: GatewayCall) {
  const [{ actor }, { patienceMs, callId }] = [caller, call];
  const request = { ...toolCallRequest(call), ...toolClaim(call), patienceMs, callId };
  if (call.onlyReads && call.tool === 'completion/complete') {
    // A client sends a completion request for each keystroke, so it is never a question.
    const unlogged = await pipeline.evaluate(caller, request);
    if (unlogged.result !== 'Denied') return { ...unlogged, result: 'Allowed' as const };
  }
  const [key] = recentAllows.list('mcpCall').findLast(([, each]) => isSameCall(each, actor, call)) ?? [];
  const earlier = key === undefined ? undefined : recentAllows.take('mcpCall', key);
  const decision = await pipeline.check(caller, request, earlier && allowAgain(earlier));
  recentAllows.keep('mcpCall', randomUUID(), { seenBy: 'gateway', actor, call, decision });
  return decision;
}
