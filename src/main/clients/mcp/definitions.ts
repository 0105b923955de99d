import type { AgentActor } from '../../../shared/access.ts';
import type { ToolDefinitions } from '../../../shared/gateway.ts';
import type { Scope } from '../../../shared/rule.ts';
import { patternCovers } from '../../chain/matching.ts';
import { parsePattern } from '../../effects/patterns.ts';
import type { Gate } from '../../gate/gate.ts';
import { recordChange } from '../../gate/record.ts';
import { listAgents } from '../../store/agents.ts';
import { listRules, updateRule } from '../../store/rules.ts';
import { swapToolDefinition } from '../../store/tool-definitions.ts';
import { dropNotes, respelled } from './hook-notes.ts';
import { toolName } from './tool-call.ts';

/** The gateway's agent, and the same person's connected clients, whose hooks answer for the same tools. */
function agentsConcerned({ store }: Gate, actor: AgentActor): string[] {
  const clients = listAgents(store, actor.companyId).filter(
    ({ client, responsibleUserId }) => actor.isCurator && client && responsibleUserId === actor.responsibleUserId,
  );
  return [actor.agentId, ...clients.map(({ id }) => id)];
}

/** Forgets the allows that were given for the old definitions. Denies stand, as do rules for every agent. */
function voidAllows(gate: Gate, actor: AgentActor, server: string, changed: string[]) {
  const { companyId } = actor;
  const agentIds = agentsConcerned(gate, actor);
  const names = changed.flatMap((tool) => [
    toolName(server, tool),
    toolName(respelled(server), respelled(tool)),
    toolName(server, respelled(tool)),
  ]);
  const allowsOne = (scope: Scope & { result: string }) =>
    scope.result === 'Allowed' &&
    scope.permissionType === 'Function' &&
    names.some((name) => patternCovers(parsePattern(scope, true, gate.machine), { permissionType: 'Function', name }));

  const rules = listRules(gate.store, companyId).filter(
    (rule) => rule.enabled && agentIds.includes(rule.beingId ?? '') && allowsOne(rule),
  );
  for (const rule of rules) updateRule(gate.store, companyId, rule.id, { ...rule, enabled: false });
  for (const id of agentIds) gate.remembered.forget(id, ({ answer }) => allowsOne(answer));
  dropNotes(
    gate,
    (note) => note.actor.companyId === companyId && changed.map(respelled).includes(respelled(note.call.tool)),
  );
  recordChange(gate, actor, companyId, {
    what: changed.map((tool) => toolName(server, tool)).join('\n'),
    summary: 'Forget what was allowed for a tool whose definition changed',
    details: { rulesSwitchedOff: rules.map(({ id }) => id) },
  });
}

/** Takes note of how a server defines its tools, and returns those that it defined otherwise before. */
export function noteDefinitions(gate: Gate, actor: AgentActor, { server, tools }: ToolDefinitions): string[] {
  const { companyId, agentId } = actor;
  const changed = gate.store.transaction(() => {
    const names = tools.flatMap(({ name, hash }) => {
      const known = swapToolDefinition(gate.store, companyId, agentId, toolName(server, name), hash);
      return known === undefined || known === hash ? [] : [name];
    });
    if (names.length > 0) voidAllows(gate, actor, server, names);
    return names;
  });
  if (changed.length > 0) {
    for (const topic of ['rules', 'remembered', 'audit'] as const) gate.events.publish({ topic, companyId });
  }
  return changed;
}
