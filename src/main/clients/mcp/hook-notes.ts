import { isDeepStrictEqual } from 'node:util';
import type { AgentActor } from '../../../shared/access.ts';
import type { Decision } from '../../../shared/decision.ts';
import type { GateRequest } from '../../../shared/request.ts';
import { check } from '../../gate/check.ts';
import type { Gate } from '../../gate/gate.ts';
import type { Caller } from '../../gate/judge.ts';
import type { ToolCall } from './tool-call.ts';

/** A hook has allowed this call, which may be on its way to a gateway. */
export interface HookNote {
  actor: AgentActor;
  call: ToolCall;
  decision: Decision;
  expiresAt: number;
}

/** Long enough for a client's own prompt, which may come between its hook and the call. */
const NOTE_LIFE_MS = 120_000;
const MOST_NOTES = 100;

const notesByGate = new WeakMap<Gate, HookNote[]>();
const liveNotes = (gate: Gate) => (notesByGate.get(gate) ?? []).filter(({ expiresAt }) => gate.now() < expiresAt);

/** `check`, for a hook. An MCP call that it allows is noted, so that a gateway need not ask about it again. */
export async function checkForHook(
  gate: Gate,
  caller: Caller,
  { toolCall: call, ...request }: GateRequest & { toolCall?: ToolCall },
): Promise<Decision> {
  const decision = await check(gate, caller, request);
  if (call && decision.result === 'Allowed') {
    const note = { actor: caller.actor, call, decision, expiresAt: gate.now() + NOTE_LIFE_MS };
    notesByGate.set(gate, [...liveNotes(gate), note].slice(-MOST_NOTES));
  }
  return decision;
}

// Clients respell a tool's name for the model, and the hook gets that spelling.
const respelled = (name: string) => name.replace(/\W/g, '_');

function isSameCall(noted: ToolCall, call: ToolCall): boolean {
  const isSameTool =
    noted.callId && call.callId
      ? noted.callId === call.callId && respelled(noted.tool) === respelled(call.tool)
      : noted.server === call.server && noted.tool === call.tool;
  return isSameTool && isDeepStrictEqual(noted.arguments, call.arguments);
}

/** Uses up the note of this very call, if a hook of the same person's left one. */
export function takeHookNote(gate: Gate, actor: AgentActor, call: ToolCall): HookNote | undefined {
  const notes = liveNotes(gate);
  const note = notes.find(
    (each) =>
      each.actor.companyId === actor.companyId &&
      each.actor.responsibleUserId === actor.responsibleUserId &&
      isSameCall(each.call, call),
  );
  notesByGate.set(
    gate,
    notes.filter((each) => each !== note),
  );
  return note;
}
