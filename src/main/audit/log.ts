import type { AuditEntry } from '../../shared/audit.ts';
import type { Opinion } from '../../shared/decision.ts';
import { english, type Message } from '../../shared/messages/index.ts';
import type { Scope } from '../../shared/rule.ts';
import type { Store } from '../store/database.ts';
import { findProjectName } from '../store/projects.ts';
import { withoutWrittenText } from './heredocs.ts';
import { redactorFor } from './redact.ts';
import { anyHoldsSecret, REDACTION_VERSION } from './secret-patterns.ts';

export type NewEntry = Omit<AuditEntry, 'id' | 'timestamp' | 'projectName'>;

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

function withEachValue({ id, values }: Message, change: (text: string) => string): Message {
  const changed = values && { ...values };
  for (const name in changed) {
    const value = changed[name];
    if (typeof value === 'object') changed[name] = withEachValue(value, change);
    else if (typeof value === 'string') changed[name] = change(value);
  }
  return { id, values: changed };
}

/** `mayChange` is false for a `change` that only looks. */
function withEachText(entry: NewEntry, change: (text: string) => string, mayChange = true): NewEntry {
  // A message is dropped unless it renders as the changed English, so that its values cannot keep a secret.
  const ifConsistent = (message: Message | undefined, changedEnglish?: string) => {
    const changed = message && withEachValue(message, change);
    return changed && mayChange && english(changed) === changedEnglish ? changed : undefined;
  };
  const relabelled = (opinion: Opinion) => {
    const label = opinion.label && change(opinion.label);
    return { ...opinion, label, labelMessage: ifConsistent(opinion.labelMessage, label) };
  };
  const explanation = change(entry.explanation);
  const failure = entry.failure && change(entry.failure);
  // A rule made from a changed scope would match nothing.
  const unlessChanged = (scope: Scope | undefined) =>
    [scope?.resourcePrefix, scope?.folder].every((text) => !text || change(text) === text) ? scope : undefined;
  return {
    ...entry,
    resource: change(entry.resource),
    explanation,
    explanationMessage: ifConsistent(entry.explanationMessage, explanation),
    cwd: entry.cwd && change(entry.cwd),
    tool: entry.tool && change(entry.tool),
    subagent: entry.subagent && change(entry.subagent),
    runningCommand: entry.runningCommand && change(entry.runningCommand),
    resolvedName: entry.resolvedName && change(entry.resolvedName),
    message: entry.message && change(entry.message),
    edits: entry.edits?.map((edit) => {
      const text = change(edit.text);
      return { text, message: ifConsistent(edit.message, text) };
    }),
    details: entry.details && change(entry.details),
    failure,
    failureMessage: ifConsistent(entry.failureMessage, failure),
    attempts: entry.attempts?.map((attempt) => ({
      ...attempt,
      resource: change(attempt.resource),
      search: attempt.search && { ...attempt.search, names: attempt.search.names?.map(change) },
    })),
    confinement: entry.confinement && {
      ...entry.confinement,
      claim: entry.confinement.claim && change(entry.confinement.claim),
    },
    contents: entry.contents?.map((content) => ({ ...content, path: change(content.path) })),
    effects: entry.effects?.map((effect) => ({
      ...effect,
      resource: change(effect.resource),
      decidedBy: relabelled(effect.decidedBy),
      opinions: effect.opinions.map(relabelled),
      suggestion: unlessChanged(effect.suggestion),
    })),
  };
}

function textsOf(entry: NewEntry): string[] {
  const texts = new Set<string>();
  withEachText(entry, (text) => (texts.add(text), text), false);
  return [...texts];
}

function redacted(entry: NewEntry): NewEntry {
  const given = textsOf(entry);
  if (given.every((text) => withoutWrittenText(text) === text) && !anyHoldsSecret(given)) return entry;
  const texts: string[] = [];
  const withoutContents = withEachText(entry, (text) => {
    const kept = withoutWrittenText(text);
    texts.push(kept);
    return kept;
  });
  return withEachText(withoutContents, redactorFor(texts));
}

/** These are left out of `rest`. */
const IN_COLUMNS = {
  kind: undefined,
  callerId: undefined,
  projectId: undefined,
  permissionType: undefined,
  result: undefined,
  reason: undefined,
  sensitive: undefined,
  resource: undefined,
};

/** All entries are written here, so that nothing is stored unredacted. */
export function appendEntry(store: Store, companyId: string, entry: NewEntry, at = Date.now()) {
  const stored = redacted(entry);
  const { kind, callerId, projectId, permissionType, result, reason, sensitive, resource } = stored;
  const projectName = projectId && store.cached(['project name', projectId], () => findProjectName(store, projectId));
  const added = { projectName, redaction: REDACTION_VERSION };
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
    JSON.stringify({ ...stored, ...IN_COLUMNS, ...added }),
  );
}

function redactedAgain(entry: AuditEntry): AuditEntry {
  const texts = textsOf(entry);
  return anyHoldsSecret(texts) ? { ...entry, ...withEachText(entry, redactorFor(texts)) } : entry;
}

type Rest = Pick<AuditEntry, 'callerName' | 'explanation'> & { redaction?: number };

/** All entries are read here. One that was stored under earlier secret patterns is redacted again. */
export function toEntry(row: AuditRow): AuditEntry {
  const { redaction, ...rest } = JSON.parse(row.rest) as Rest;
  const entry = {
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
    ...rest,
  };
  return redaction === REDACTION_VERSION ? entry : redactedAgain(entry);
}

/** With `companyId`, another company's entry is not found. */
export function findEntry(store: Store, id: number, companyId?: string): AuditEntry | undefined {
  const row = store.get<AuditRow>('SELECT * FROM audit WHERE id = ?', id);
  return row && row.company_id === (companyId ?? row.company_id) ? toEntry(row) : undefined;
}
