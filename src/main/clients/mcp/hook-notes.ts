import { isDeepStrictEqual } from 'node:util';
import type { AgentActor } from '../../../shared/access.ts';
import type { Decision } from '../../../shared/decision.ts';
import type { GateRequest } from '../../../shared/request.ts';
import { check } from '../../gate/check.ts';
import type { Gate } from '../../gate/gate.ts';
import type { Caller } from '../../gate/judge.ts';
import type { ToolCall } from './tool-call.ts';

/** This call was allowed a moment ago, and a gateway may be about to see it. */
export interface Note {
  /** A gateway's own note serves only the repeat that follows a server's request for input. */
  from: 'hook' | 'gateway';
  actor: AgentActor;
  call: ToolCall;
  decision: Decision;
}

/** Long enough for a client's own prompt, which may come between its hook and the call. */
const NOTE_LIFE_MS = 120_000;
const MOST_NOTES = 100;

const notesByGate = new WeakMap<Gate, (Note & { expiresAt: number })[]>();
const liveNotes = (gate: Gate) => (notesByGate.get(gate) ?? []).filter(({ expiresAt }) => gate.now() < expiresAt);

export function leaveNote(gate: Gate, note: Note) {
  if (note.decision.result !== 'Allowed') return;
  notesByGate.set(gate, [...liveNotes(gate), { ...note, expiresAt: gate.now() + NOTE_LIFE_MS }].slice(-MOST_NOTES));
}

export function dropNotes(gate: Gate, which: (note: Note) => boolean) {
  notesByGate.set(
    gate,
    liveNotes(gate).filter((note) => !which(note)),
  );
}

/** `check`, for a hook. An MCP call that it allows is noted, so that a gateway need not ask about it again. */
export async function checkForHook(
  gate: Gate,
  caller: Caller,
  { toolCall: call, ...request }: GateRequest & { toolCall?: ToolCall },
): Promise<Decision> {
  const decision = await check(gate, caller, request);
  if (call) leaveNote(gate, { from: 'hook', actor: caller.actor, call, decision });
  return decision;
}

/** Clients respell a tool's name for the model, and the hook gets that spelling. */
export const respelled = (name: string) => name.replace(/\W/g, '_');

function isSameCall(noted: ToolCall, call: ToolCall): boolean {
  const isSameTool =
    noted.callId && call.callId
      ? noted.callId === call.callId && respelled(noted.tool) === respelled(call.tool)
      : noted.server === call.server && noted.tool === call.tool;
  return isSameTool && isDeepStrictEqual(noted.arguments, call.arguments);
}

/** Uses up the note of this very call, if one was left on behalf of the same person. */
export function takeNote(gate: Gate, from: Note['from'], actor: AgentActor, call: ToolCall): Note | undefined {
  const found = liveNotes(gate).findLast(
    (note) =>
      note.from === from &&
      (from === 'hook' || note.actor.agentId === actor.agentId) &&
      note.actor.companyId === actor.companyId &&
      note.actor.responsibleUserId === actor.responsibleUserId &&
      isSameCall(note.call, call),
  );
  dropNotes(gate, (note) => note === found);
  return found;
}
