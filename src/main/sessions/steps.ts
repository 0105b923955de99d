// From an audit entry to a step of its session.
import type { AuditEntry } from '../../shared/audit.ts';
import type { CallOutcome, Counts, StepKind } from '../../shared/session.ts';
import type { StoredStep } from '../store/session-steps.ts';

const MOST_HOSTS = 20;

export interface CallResult {
  outcome: CallOutcome;
  exitCode?: number;
}

/** A command without an exit code was killed. */
export function resultOfExit(exitCode: number | undefined): CallResult {
  if (exitCode === undefined) return { outcome: 'interrupted' };
  return exitCode === 0 ? { outcome: 'succeeded' } : { outcome: 'failed', exitCode };
}

function kindOf({ permissionType, access, onlyReads }: AuditEntry): StepKind {
  if (permissionType === 'CommandLine') return onlyReads ? 'read' : 'command';
  if (permissionType === 'FileAccess') return access === 'read' ? 'read' : 'edit';
  return permissionType === 'NetworkAccess' ? 'host' : 'tool';
}

/** A host that a confined line only names is left out: its real connections are steps of their own. */
function hostsOf({ result, effects = [], confinement, resolvedName }: AuditEntry): string[] {
  if (result !== 'Allowed' || confinement?.isConfined) return [];
  const hosts = effects.flatMap(({ permissionType, resource }) => {
    if (permissionType !== 'NetworkAccess') return [];
    const url = URL.parse(`https://${resource.replace(/^[\w+.-]+:\/\//, '')}`);
    return resolvedName ?? url?.host ?? [];
  });
  return [...new Set(hosts)].slice(0, MOST_HOSTS);
}

export const stepOf = (entry: AuditEntry, number: number): StoredStep => ({
  number,
  entryId: entry.id,
  at: Date.parse(entry.timestamp),
  callId: entry.callId ?? null,
  kind: kindOf(entry),
  isCall: Number(entry.runningCommand === undefined),
  wasAsked: Number(entry.wasAsked === true),
  isRefused: Number(entry.result === 'Denied'),
  isConfined: Number(entry.confinement?.isConfined === true),
  hosts: hostsOf(entry).join(' '),
  outcome: null,
  exitCode: null,
});

export function sumOf(counts: Iterable<Counts>): Counts {
  const sum = { calls: 0, asked: 0, refused: 0 };
  for (const { calls, asked, refused } of counts) {
    sum.calls += calls;
    sum.asked += asked;
    sum.refused += refused;
  }
  return sum;
}

export const countSteps = (steps: StoredStep[]) =>
  sumOf(steps.map(({ isCall, wasAsked, isRefused }) => ({ calls: isCall, asked: wasAsked, refused: isRefused })));
