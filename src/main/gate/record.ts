import { hash } from 'node:crypto';
import type { Actor, AgentActor, Refusal } from '../../shared/access.ts';
import type { AuditEntry } from '../../shared/audit.ts';
import type { Decision } from '../../shared/decision.ts';
import { messageOf } from '../../shared/errors.ts';
import type { GateRequest } from '../../shared/request.ts';
import { appendEntry } from '../audit/log.ts';
import { noteRuleHit } from '../store/rules.ts';
import { noteRunUnanswered } from '../store/runs.ts';
import type { Gate } from './gate.ts';
import { denial } from './judge.ts';

const callerOf = (actor: Actor) =>
  actor.kind === 'agent'
    ? { callerId: actor.agentId, callerName: actor.name, runId: actor.runId }
    : { callerId: actor.userId, callerName: actor.name };

/** The request as one text: a patch names several paths. */
export const resourceOf = ({ attempts }: GateRequest) => attempts.map(({ resource }) => resource).join('\n');

/** Commits the decision and returns it; one that cannot be recorded becomes a denial. */
export function recordDecision(
  gate: Gate,
  actor: AgentActor,
  request: GateRequest,
  decision: Decision,
  context: Pick<AuditEntry, 'projectId' | 'answeredBy'>,
): Decision {
  const [{ permissionType, access }] = request.attempts;
  const ruleIds = new Set(
    decision.effects.flatMap(({ decidedBy }) => (decidedBy.source === 'rule' && decidedBy.id) || []),
  );
  const orphanedRun = decision.reason === 'no_responsible_user' && actor.runId;
  try {
    gate.store.transaction(() => {
      appendEntry(gate.store, actor.companyId, {
        ...decision,
        ...callerOf(actor),
        ...context,
        kind: 'decision',
        result: decision.result === 'Allowed' ? 'Allowed' : 'Denied',
        permissionType,
        access,
        resource: resourceOf(request),
        cwd: request.cwd,
        tool: request.tool,
        sensitive: decision.effects.some(({ sensitive, onceOnly }) => sensitive ?? onceOnly),
        contents: request.changes?.map(({ path, after }) => ({
          path,
          bytes: Buffer.byteLength(after),
          sha256: hash('sha256', after),
        })),
      });
      for (const id of ruleIds) noteRuleHit(gate.store, id, new Date().toISOString());
      if (orphanedRun) noteRunUnanswered(gate.store, orphanedRun);
    });
  } catch (error) {
    return denial('audit', 'error', `Assent could not write its audit log, so this is denied: ${messageOf(error)}`);
  }
  gate.events.publish({ topic: 'audit', companyId: actor.companyId });
  if (orphanedRun) gate.events.publish({ topic: 'access', companyId: actor.companyId });
  return decision;
}

/** Call it in the transaction that makes the change. `what` is a route, or the like. */
export function recordChange(
  gate: Gate,
  actor: Actor,
  companyId: string,
  change: { what: string; summary: string; details?: unknown },
) {
  appendEntry(gate.store, companyId, {
    ...callerOf(actor),
    kind: 'change',
    result: 'Allowed',
    resource: change.what,
    explanation: change.summary,
    details: change.details === undefined ? undefined : JSON.stringify(change.details),
    sensitive: false,
  });
}

export function recordRefusal(gate: Gate, actor: Actor, companyId: string, what: string, { reason, detail }: Refusal) {
  const entry = { ...callerOf(actor), resource: what, reason, explanation: detail, sensitive: false };
  const stage = reason === 'unauthenticated' || reason === 'run_mismatch' ? 'identify' : 'authorize';
  appendEntry(gate.store, companyId, { ...entry, kind: 'refusal', result: 'Denied', stage });
  gate.events.publish({ topic: 'audit', companyId });
}
