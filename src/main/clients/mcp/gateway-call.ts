import type { Decision, EffectTrace } from '../../../shared/decision.ts';
import type { GatewayCall } from '../../../shared/gateway.ts';
import type { GateRequest } from '../../../shared/request.ts';
import { check } from '../../gate/check.ts';
import type { Gate } from '../../gate/gate.ts';
import { judge, type Caller } from '../../gate/judge.ts';
import { recordDecision } from '../../gate/record.ts';
import { leaveNote, takeNote, type Note } from './hook-notes.ts';
import { toolCallRequest } from './tool-call.ts';

// A hook may know the server by another name, so a function is compared by its kind alone.
const identityOf = ({ permissionType, access, resource }: EffectTrace) =>
  permissionType === 'Function' ? resource.split(':')[0] : `${permissionType} ${access} ${resource}`;

/** The earlier decision must have seen the effect. Where the gateway's identity calls for a person, so must a person. */
function isSettledBy({ decision }: Note, effect: EffectTrace, distrusted: boolean): boolean {
  const needsPerson = distrusted || effect.decidedBy.source !== 'default';
  const wasSeen = decision.effects.some((each) => identityOf(each) === identityOf(effect));
  return wasSeen && (!needsPerson || decision.reason === 'answered');
}

/** Nothing where the note does not settle all that the gateway's own identity leaves open. */
async function allowByNote(gate: Gate, caller: Caller, request: GateRequest, note: Note) {
  const { decision, project, chain } = await judge(gate, caller, request);
  if (decision.result !== 'AskUser' || !chain) return undefined;
  const open = decision.effects.filter(({ result }) => result === 'AskUser');
  if (!open.every((effect) => isSettledBy(note, effect, chain.situation.distrusted))) return undefined;

  const explanation = `This same call was allowed for ${note.actor.name} a moment ago.`;
  const allowed = { ...note.decision, explanation, effects: decision.effects };
  return recordDecision(gate, caller.actor, request, allowed, { projectId: project?.id });
}

/** Judges a call under the gateway's own identity. A note can spare the question, and nothing else. */
export async function checkForGateway(
  gate: Gate,
  caller: Caller,
  { claim, patienceMs, isRetry, ...call }: GatewayCall,
) {
  const { actor } = caller;
  const { toolCall, ...rest } = toolCallRequest(call);
  const request = { ...rest, claim, patienceMs };
  const note = takeNote(gate, isRetry ? 'gateway' : 'hook', actor, toolCall);
  const decision: Decision =
    (note && (await allowByNote(gate, caller, request, note))) ?? (await check(gate, caller, request));
  leaveNote(gate, { from: 'gateway', actor, call: { ...toolCall, callId: undefined }, decision });
  return decision;
}
