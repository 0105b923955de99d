import { AssentError, notFound } from '../../shared/errors.ts';
import { msg } from '../../shared/messages/index.ts';
import { isWithin } from '../../shared/paths.ts';
import type { CannotUndo, UndoPreview, UndoRequest, UndoResult, UndoTarget } from '../../shared/undo.ts';
import { findSession } from '../store/agent-sessions.ts';
import {
  callsDuring,
  callsOfSession,
  endCall,
  insertCall,
  partsOfCall,
  type StoredCall,
} from '../store/checkpointed-calls.ts';
import type { Store } from '../store/database.ts';
import { LONGEST_CALL_MS } from './attribution.ts';
import type { UndoOrder } from './jobs.ts';
import type { CheckpointStorage } from './storage.ts';

const rootsOf = (calls: StoredCall[]) => [
  ...new Set(calls.flatMap(({ root, isNearby }) => (root && !isNearby ? [root] : []))),
];

/** The parts of these calls that cannot be undone. */
function limitsOf(calls: StoredCall[], { path }: UndoTarget): CannotUndo[] {
  const all = calls.flatMap(({ outside, noCheckpoint }): CannotUndo[] => [
    ...(path ? [] : outside),
    ...(noCheckpoint ? [{ kind: 'no_checkpoint' as const, what: noCheckpoint }] : []),
  ]);
  return [...new Map(all.map((each) => [`${each.kind} ${each.what}`, each])).values()];
}

/** Previews and carries out undos. */
export class Undo {
  readonly #storage: CheckpointStorage;
  readonly #store: Store;
  readonly #now: () => number;
  #last: Promise<unknown> = Promise.resolve();

  constructor(storage: CheckpointStorage, store: Store, now: () => number) {
    this.#storage = storage;
    this.#store = store;
    this.#now = now;
  }

  async preview(session: string, target: UndoTarget): Promise<UndoPreview> {
    const { order, roots, limits } = await this.#gather(session, target);
    const { files, cannotUndo } = await this.#storage.reader.run('preview', order);
    return { sessionId: session, roots, files, cannotUndo: [...limits, ...cannotUndo] };
  }

  async diff(session: string, target: UndoTarget & { path: string }) {
    const diff = await this.#storage.reader.run('previewDiff', (await this.#gather(session, target)).order);
    if (!diff) throw notFound();
    return diff;
  }

  /** Runs one undo at a time, so that each is planned from the result of the previous one. */
  run(session: string, request: UndoRequest): Promise<UndoResult> {
    const result = this.#last.then(() => this.#storage.betweenPrunings(() => this.#runNow(session, request)));
    this.#last = result.catch(() => {});
    return result;
  }

  async #gather(session: string, target: UndoTarget) {
    const all = callsOfSession(this.#store, session);
    if (all.length === 0 && !findSession(this.#store, session))
      throw new AssentError('not_found', msg('undo.noCheckpoints'));
    const calls = all.filter(({ id }) => id >= (target.before ?? 0));
    if (target.before && calls[0]?.id !== target.before) throw new AssentError('not_found', msg('undo.noCall'));

    const present = new Map<string, string>();
    const open = calls.filter(
      ({ kind, before, after, isBackground }) => kind === 'command' && before && (!after || isBackground),
    );
    for (const [root, inRoot] of Map.groupBy(open, (call) => call.root)) {
      const { tree } = await this.#storage.scanAfter(root, [...new Set(inRoot.flatMap(({ paths }) => paths))]);
      present.set(root, tree);
    }

    const folders = [...new Set(calls.flatMap(({ kind, root, paths }) => (kind === 'command' ? paths : [root])))];
    const ids = new Set(calls.map(({ id }) => id));
    const until = calls.reduce(
      (last, { endedAt, isBackground }) => Math.max(last, isBackground ? Infinity : (endedAt ?? Infinity)),
      0,
    );
    const around = callsDuring(this.#store, calls[0]?.startedAt ?? Infinity, until, LONGEST_CALL_MS).filter(
      ({ id, paths }) =>
        !ids.has(id) &&
        paths.some((path) => folders.some((folder) => isWithin(path, folder) || isWithin(folder, path))),
    );
    const { maxBytes } = this.#storage;
    const order: UndoOrder = { calls, around, present, path: target.path, now: this.#now(), maxBytes };
    return { order, roots: rootsOf(calls), limits: limitsOf(calls, target) };
  }

  async #runNow(session: string, { overwrite = [], keep = [], ...target }: UndoRequest): Promise<UndoResult> {
    const [store, { reader }] = [this.#store, this.#storage];
    const { order, roots, limits } = await this.#gather(session, target);
    const { restorations, checkpoints, files, kept, cannotUndo } = await reader.run(
      'prepareUndo',
      order,
      overwrite,
      keep,
    );

    // Stored before the first file changes, so that an undo that is cut off can be undone too.
    const common = {
      session,
      callId: null,
      noCheckpoint: null,
      isBackground: false,
      isNearby: false,
      writes: [],
      outside: [],
    };
    const undoId = insertCall(
      store,
      checkpoints.map(({ root, tree, paths }) => ({
        ...common,
        kind: 'undo',
        root,
        startedAt: this.#now(),
        before: tree,
        paths,
      })),
    );
    const failed = await reader.run('restore', restorations, order.maxBytes);
    try {
      for (const { id, root, paths } of partsOfCall(store, session, undoId ?? 0))
        endCall(store, id, (await reader.run('record', root, order.maxBytes, paths)).tree, this.#now());
    } catch (error) {
      // The files are restored. Without its end, this undo is treated like a call whose end was not reported.
      console.error(error);
    }

    const hasFailed = new Set(failed.map(({ path }) => path));
    const restored = files.filter(({ path }) => !hasFailed.has(path));
    return {
      sessionId: session,
      undoId,
      roots,
      restored,
      kept,
      failed,
      cannotUndo: [...limits, ...cannotUndo],
    };
  }
}
