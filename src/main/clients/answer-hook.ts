import type { ClientId } from '../../shared/clients.ts';
import type { Gate } from '../gate/gate.ts';
import { judge, type Caller } from '../gate/judge.ts';
import type { HookAdapter } from './adapter.ts';
import { claudeCodeHook } from './claude-code/hook.ts';
import { codexHook } from './codex/hook.ts';
import { firstAnswerStore } from './first-answers.ts';
import { geminiCliHook } from './gemini-cli/hook.ts';
import { LOCAL_FILES } from './local-files.ts';
import { checkForHook } from './mcp/hook-notes.ts';

const ADAPTERS: Record<ClientId, HookAdapter> = {
  'claude-code': claudeCodeHook,
  codex: codexHook,
  'gemini-cli': geminiCliHook,
};

const storesByGate = new WeakMap<Gate, ReturnType<typeof firstAnswerStore>>();

/** `isLocal` says that the caller could read this machine's files itself. */
export function answerHook(gate: Gate, caller: Caller, client: ClientId, payload: unknown, isLocal: boolean) {
  const answersOf = storesByGate.get(gate) ?? firstAnswerStore(gate.now);
  storesByGate.set(gate, answersOf);
  return ADAPTERS[client](payload, {
    ask: (request) => checkForHook(gate, caller, request),
    evaluate: async (request) => (await judge(gate, caller, request)).decision,
    firstAnswers: answersOf([client, caller.actor.agentId, caller.actor.runId]),
    files: isLocal ? LOCAL_FILES : undefined,
  });
}
