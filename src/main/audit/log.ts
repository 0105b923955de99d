import type { AuditEntry } from '../../shared/audit.ts';
import type { Opinion } from '../../shared/decision.ts';
import type { Scope } from '../../shared/rule.ts';
import type { Store } from '../store/database.ts';
import { redact } from './redact.ts';

export type NewEntry = Omit<AuditEntry, 'id' | 'timestamp'>;

export interface AuditRow {
  id: number;
  company_id: string;
  kind: AuditEntry['kind'];
  at: number;
  caller_id: string;
  project_id: string | null;
  permission_type: AuditEntry['permissionType'] | null;
  result: AuditEntry['result'];
  reason: AuditEntry['reason'] | null;
  sensitive: number;
  resource: string;
  rest: string;
}

const redactLabel = (opinion: Opinion) => ({ ...opinion, label: opinion.label && redact(opinion.label) });

/** A rule made from a redacted scope would match nothing. */
const unlessSecret = (scope: Scope | undefined) =>
  [scope?.resourcePrefix, scope?.folder].every((text) => !text || redact(text) === text) ? scope : undefined;

function redacted(entry: NewEntry): NewEntry {
  return {
    ...entry,
    resource: redact(entry.resource),
    explanation: redact(entry.explanation),
    cwd: entry.cwd && redact(entry.cwd),
    tool: entry.tool && redact(entry.tool),
    message: entry.message && redact(entry.message),
    details: entry.details && redact(entry.details),
    contents: entry.contents?.map((content) => ({ ...content, path: redact(content.path) })),
    effects: entry.effects?.map((effect) => ({
      ...effect,
      resource: redact(effect.resource),
      decidedBy: redactLabel(effect.decidedBy),
      opinions: effect.opinions.map(redactLabel),
      suggestion: unlessSecret(effect.suggestion),
    })),
  };
}

/** The only way into the log, so that nothing is stored unredacted. */
export function appendEntry(store: Store, companyId: string, entry: NewEntry, at = Date.now()) {
  const { kind, callerId, projectId, permissionType, result, reason, sensitive, resource, ...rest } = redacted(entry);
  store.run(
    `INSERT INTO audit (company_id, kind, at, caller_id, project_id, permission_type, result, reason, sensitive, resource, rest)
     VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)`,
    companyId,
    kind,
    at,
    callerId,
    projectId ?? null,
    permissionType ?? null,
    result,
    reason ?? null,
    Number(sensitive),
    resource,
    JSON.stringify(rest),
  );
}

export const toEntry = (row: AuditRow): AuditEntry => ({
  id: row.id,
  kind: row.kind,
  timestamp: new Date(row.at).toISOString(),
  callerId: row.caller_id,
  projectId: row.project_id ?? undefined,
  permissionType: row.permission_type ?? undefined,
  resource: row.resource,
  result: row.result,
  reason: row.reason ?? undefined,
  sensitive: row.sensitive === 1,
  ...(JSON.parse(row.rest) as Pick<AuditEntry, 'callerName' | 'explanation'>),
});
