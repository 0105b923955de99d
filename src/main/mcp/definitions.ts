import type { AgentActor } from '../../shared/access.ts';
import type { ToolDefinitions } from '../../shared/gateway.ts';
import type { Scope } from '../../shared/rule.ts';
import { msg } from '../../shared/messages/index.ts';
import type { FactSource } from '../access/machines.ts';
import type { RecentAllows } from '../approvals/recent-allows.ts';
import type { Changes } from '../audit/changes.ts';
import { patternCovers } from '../chain/matching.ts';
import { parsePattern } from '../effects/patterns.ts';
import type { StandingAnswers } from '../gate/standing-answers.ts';
import { listAgents } from '../store/agents.ts';
import { listRules, updateRule } from '../store/rules.ts';
import { swapToolDefinition } from '../store/tool-definitions.ts';
import { respelled, toolName } from './tool-call.ts';

export interface DefinitionParts extends FactSource {
  changes: Changes;
  standing: StandingAnswers;
  recentAllows: RecentAllows;
}

/** The gateway's agent, and the same person's connected clients, whose hooks judge the same tools. */
function agentsConcerned({ store }: FactSource, actor: AgentActor): string[] {
  const clients = listAgents(store, actor.companyId).filter(
    ({ client, responsibleUserId }) => actor.isCurator && client && responsibleUserId === actor.responsibleUserId,
  );
  return [actor.agentId, ...clients.map(({ id }) => id)];
}

/**
 * Revokes the allows that were given for the old definitions, but keeps denies and rules for every agent. Returns the
 * ids of the rules switched off.
 */
function revokeAllows(parts: DefinitionParts, actor: AgentActor, server: string, changed: string[]) {
  const { companyId } = actor;
  const agentIds = agentsConcerned(parts, actor);
  const names = changed.flatMap((tool) => [
    toolName(server, tool),
    toolName(respelled(server), respelled(tool)),
    toolName(server, respelled(tool)),
  ]);
  const allowsOne = (scope: Scope & { result: string }) =>
    scope.result === 'Allowed' &&
    scope.permissionType === 'Function' &&
    names.some((name) => patternCovers(parsePattern(scope, true, parts.machine), { permissionType: 'Function', name }));

  const rules = listRules(parts.store, companyId).filter(
    (rule) => rule.enabled && agentIds.includes(rule.beingId ?? '') && allowsOne(rule),
  );
  for (const rule of rules) updateRule(parts.store, companyId, rule.id, { ...rule, enabled: false });
  parts.standing.forget(companyId, (answer) => agentIds.includes(answer.beingId) && allowsOne(answer));
  const tools = changed.map(respelled);
  parts.store.afterCommit(() =>
    parts.recentAllows.drop(
      'mcpCall',
      (each) => each.actor.companyId === companyId && tools.includes(respelled(each.call.tool)),
    ),
  );
  return rules.map(({ id }) => id);
}

/** Stores the hashes of a server's tools, and returns the tools whose definition changed. */
export function noteDefinitions(
  parts: DefinitionParts,
  actor: AgentActor,
  { server, tools }: ToolDefinitions,
): string[] {
  const { companyId, agentId } = actor;
  const { changed } = parts.changes.commit(
    () => {
      const changed = tools.flatMap(({ name, hash }) => {
        const known = swapToolDefinition(parts.store, companyId, agentId, toolName(server, name), hash);
        return known === undefined || known === hash ? [] : [name];
      });
      return { changed, rulesSwitchedOff: changed.length > 0 ? revokeAllows(parts, actor, server, changed) : [] };
    },
    ({ changed, ...details }) => {
      const resource = changed.map((tool) => toolName(server, tool)).join('\n');
      const summary = msg('change.forgetChangedTool');
      return changed.length > 0
        ? [{ actor, companyId, resource, summary, details, topics: ['rules', 'remembered'] }]
        : [];
    },
  );
  return changed;
}
