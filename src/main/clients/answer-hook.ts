import { hash, randomUUID } from 'node:crypto';
import type { ClientId } from '../../shared/clients.ts';
import type { GateRequest } from '../../shared/request.ts';
import type { RecentAllows } from '../approvals/recent-allows.ts';
import type { Caller } from '../gate/judge.ts';
import type { Pipeline } from '../gate/pipeline.ts';
import type { HookAdapter } from './adapter.ts';
import { claudeCodeHook } from './claude-code/hook.ts';
import { codexHook } from './codex/hook.ts';
import { geminiCliHook } from './gemini-cli/hook.ts';
import { LOCAL_FILES } from './local-files.ts';

const ADAPTERS: Record<ClientId, HookAdapter> = {
  'claude-code': claudeCodeHook,
  codex: codexHook,
  'gemini-cli': geminiCliHook,
};

export interface HookParts {
  pipeline: Pipeline;
  recentAllows: RecentAllows;
}

/** `isLocal` says that the caller could read this machine's files itself. */
export function answerHook(
  { pipeline, recentAllows }: HookParts,
  caller: Caller,
  client: ClientId,
  payload: unknown,
  isLocal: boolean,
) {
  const { actor } = caller;
  const keyOf = (call: unknown) => hash('sha256', JSON.stringify([client, actor.agentId, actor.runId, call]));

  async function ask(request: GateRequest) {
    const decision = await pipeline.check(caller, request);
    const { mcpCall: call, callId } = request;
    // A gateway may see the same call next, and need not ask about it again.
    if (call) recentAllows.keep('mcpCall', randomUUID(), { seenBy: 'hook', actor, call, callId, decision });
    return decision;
  }

  return ADAPTERS[client](payload, {
    ask,
    evaluate: (request) => pipeline.evaluate(caller, request),
    firstAnswers: {
      keep: (call, answer) => recentAllows.keep('hookEvent', keyOf(call), answer),
      take: (call) => recentAllows.take('hookEvent', keyOf(call)),
    },
    files: isLocal ? LOCAL_FILES : undefined,
  });
}
