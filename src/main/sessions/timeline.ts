// Arranges a session's steps and checkpoints as a timeline and a summary. It reads nothing.
import type { ChangedFiles, SessionSummary, TimelineQuery, TimelineView } from '../../shared/session.ts';
import type { StoredStep } from '../store/session-steps.ts';
import { netChanges } from './changed-files.ts';
import type { RecordedCall } from './recorded-calls.ts';

const MOST_FILES = 500;
const MOST_LISTED = 50;

/** A step or an undo. `position` is a step's number; an undo's lies between those of its neighbours. */
export type Moment = { position: number; checkpoints: RecordedCall[]; changes: ChangedFiles[] } & (
  { step: StoredStep } | { step?: undefined; undoneAt: number }
);

/** One moment, or several routine reads, newest first. */
export type Row = [Moment, ...Moment[]];

const isRoutine = (step?: StoredStep) => step?.kind === 'read' && !step.wasAsked && !step.isRefused && !step.hosts;

const hasFailed = (step?: StoredStep) => step?.outcome === 'failed' && step.kind !== 'read';

/** A client may repeat a call id or give none, so a checkpoint goes to the first such step that was recorded after it. */
function checkpointsByStep(
  steps: StoredStep[],
  checkpoints: RecordedCall[],
): Map<StoredStep | undefined, RecordedCall[]> {
  const candidates = steps.filter(({ isCall, isRefused, kind }) => isCall && !isRefused && kind !== 'read');
  const byCallId = Map.groupBy(candidates, ({ callId }) => callId);
  const reached = new Map<string | null, number>();
  return Map.groupBy(checkpoints, ({ callId, startedAt }) => {
    const same = byCallId.get(callId) ?? [];
    let index = reached.get(callId) ?? 0;
    while (index < same.length - 1 && (same[index]?.at ?? 0) <= startedAt) index++;
    reached.set(callId, index);
    return same[index];
  });
}

/** Oldest first. `editedPaths` gives the files that an edit names, for one without a checkpoint. */
export function momentsOf(
  steps: StoredStep[],
  checkpoints: RecordedCall[],
  changesByCall: ReadonlyMap<number, ChangedFiles>,
  editedPaths: (step: StoredStep) => string[],
): Moment[] {
  const { undos = [], calls = [] } = Object.groupBy(checkpoints, ({ kind }) => (kind === 'undo' ? 'undos' : 'calls'));
  const byStep = checkpointsByStep(steps, calls);
  const changesOf = (own: RecordedCall[]) => own.flatMap(({ id }) => changesByCall.get(id) ?? []);

  const stepMoments = steps.map((step): Moment => {
    const own = byStep.get(step) ?? [];
    const isUnrecordedEdit =
      step.kind === 'edit' && !step.isRefused && !hasFailed(step) && !own.some(({ hasEnded }) => hasEnded);
    const files = (isUnrecordedEdit ? editedPaths(step) : []).map((path) => ({ path, change: 'changed' as const }));
    const changes = files.length > 0 ? [{ files, count: files.length }] : changesOf(own);
    return { position: step.number, step, checkpoints: own, changes };
  });
  const undoMoments = undos.map((undo, index): Moment => {
    const undoneAt = undo.startedAt;
    const position = (steps.findLast(({ at }) => at <= undoneAt)?.number ?? 0) + (index + 1) / (undos.length + 1);
    return { position, undoneAt, checkpoints: [undo], changes: changesOf([undo]) };
  });
  return [...stepMoments, ...undoMoments].sort((a, b) => a.position - b.position);
}

const IS_SHOWN: Record<TimelineView, (moment: Moment) => unknown> = {
  all: () => true,
  changes: ({ changes }) => changes.some(({ count }) => count > 0),
  asked: ({ step }) => step?.wasAsked,
  refused: ({ step }) => step?.isRefused,
  failed: ({ step }) => hasFailed(step),
};

/** Newest first. */
export function pageOf(moments: Moment[], query: TimelineQuery): { rows: Row[]; next?: number } {
  const { show, limit, before = Infinity, after = -Infinity, unfold } = query;
  const rows: Row[] = [];
  for (const moment of moments.toReversed()) {
    if (moment.position >= before || moment.position <= after || !IS_SHOWN[show](moment)) continue;
    const row = rows.at(-1);
    if (row && !unfold && isRoutine(moment.step) && isRoutine(row[0].step)) row.push(moment);
    else if (rows.length < limit) rows.push([moment]);
    else return { rows, next: row?.at(-1)?.position };
  }
  return { rows };
}

export function summaryOf(moments: Moment[], checkpoints: RecordedCall[], lastNumber: number): SessionSummary {
  const steps = moments.flatMap(({ step }) => step ?? []);
  const commands = steps.filter(({ kind, isRefused }) => kind === 'command' && !isRefused);
  const outside = new Map(checkpoints.flatMap((call) => call.outside).map((effect) => [effect.what, effect]));
  const lastUndo = checkpoints.findLast(({ kind }) => kind === 'undo');
  return {
    commands: { count: commands.length, unconfined: commands.filter(({ isConfined }) => !isConfined).length },
    failed: steps.filter(hasFailed).length,
    changed: netChanges(
      moments.flatMap(({ step, changes }) => (step ? changes : [])),
      MOST_FILES,
    ),
    hosts: [...new Set(steps.flatMap(({ hosts }) => (hosts ? hosts.split(' ') : [])))].slice(-MOST_LISTED),
    roots: [...new Set(checkpoints.flatMap(({ roots }) => roots))],
    outside: [...outside.values()].slice(-MOST_LISTED),
    canUndo: checkpoints.some(({ mayHaveChanged }) => mayHaveChanged),
    lastUndoAt: lastUndo && new Date(lastUndo.startedAt).toISOString(),
    stepsLeftOut: lastNumber - steps.length,
  };
}
