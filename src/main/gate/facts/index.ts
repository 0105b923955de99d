// Collects context for a question from files and from git, such as a task's script. It is never stored.
import type { QuestionFact, RequestQuestion } from '../../../shared/approval.ts';
import type { RunEffect } from '../../../shared/effect.ts';
import type { GateRequest } from '../../../shared/request.ts';
import { clipped } from '../../../shared/visible.ts';
import type { Machine } from '../../effects/machine.ts';
import type { Store } from '../../store/database.ts';
import { toolsOfServer } from '../../store/tool-definitions.ts';
import type { Caller, Chain } from '../judgement.ts';
import { cloudFacts } from './cloud.ts';
import { pushFacts } from './push.ts';
import { scriptFacts } from './scripts.ts';

const MOST_COMMANDS = 10;
const MOST_CHARACTERS = 20_000;
const MOST_TOOLS = 200;

async function commandFacts(command: RunEffect, line: string, machine: Machine): Promise<QuestionFact[]> {
  try {
    return [
      ...scriptFacts(command, machine),
      ...(await pushFacts(command, machine)),
      ...(await cloudFacts(command, line, machine)),
    ];
  } catch {
    // A damaged file must not keep the question from being asked.
    return [];
  }
}

async function factsOf({ attempts, searchPattern }: GateRequest, { effects, machine }: Chain): Promise<QuestionFact[]> {
  const commands = effects
    .filter((effect) => effect.permissionType === 'CommandLine')
    .filter(({ nature, needsOutside }) => machine.isLocal && (nature === 'task' || nature === 'other' || needsOutside))
    .slice(0, MOST_COMMANDS);
  const found = await Promise.all(commands.map((command) => commandFacts(command, attempts[0].resource, machine)));
  const facts = [...(searchPattern ? [{ kind: 'pattern', text: searchPattern } as const] : []), ...found.flat()];
  const distinct = new Map(facts.map((fact) => [JSON.stringify(fact), fact]));
  return [...distinct.values()].map((fact) => ({ ...fact, text: clipped(fact.text, MOST_CHARACTERS) }));
}

/** The server's other tools that the gateway or the client knows of, if the question is about calling this one. */
async function otherToolsOf(store: Store, caller: Caller, { mcpCall, tool }: GateRequest, { verdicts }: Chain) {
  if (!mcpCall || !verdicts.some(({ effect, result }) => effect.resource === tool && result === 'AskUser')) return [];
  const prefix = `mcp:${mcpCall.server}:`;
  const names = [
    ...toolsOfServer(store, caller.actor.companyId, prefix),
    ...((await caller.toolsOf?.(mcpCall.server)) ?? []),
  ];
  return [...new Set(names)]
    .filter((name) => name !== mcpCall.tool && /^[\w.-]+$/.test(name))
    .sort()
    .slice(0, MOST_TOOLS)
    .map((name) => prefix + name);
}

export async function questionContextOf(
  store: Store,
  caller: Caller,
  request: GateRequest,
  chain: Chain,
): Promise<Pick<RequestQuestion, 'facts' | 'otherTools'>> {
  const [facts, tools] = await Promise.all([factsOf(request, chain), otherToolsOf(store, caller, request, chain)]);
  return { facts: facts.length > 0 ? facts : undefined, otherTools: tools.length > 0 ? tools : undefined };
}
