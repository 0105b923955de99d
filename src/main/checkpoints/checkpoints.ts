import { AssentError, invalid, messageOf, notFound } from '../../shared/errors.ts';
import { msg } from '../../shared/messages/index.ts';
import { isWithin, parentOf } from '../../shared/paths.ts';
import { SECOND } from '../../shared/time.ts';
import type { CheckpointedCall, NoCheckpoint, OutsideEffect, UndoRequest, UndoTarget } from '../../shared/undo.ts';
import {
  callsOfSession,
  endCall,
  findCallId,
  insertCall,
  latestSessionIn,
  markBackground,
  partsOfCall,
  sessionsBeginning,
  type StoredCall,
} from '../store/checkpointed-calls.ts';
import type { Store } from '../store/database.ts';
import { leadsThroughLink } from './disk.ts';
import type { Recorded } from './record.ts';
import { CheckpointStorage, type StorageOptions } from './storage.ts';
import { Undo } from './undo.ts';

/** The checkpoint of one project or worktree. */
export type RootCheckpoint = { root: string; kind: 'command' | 'edit'; takenAt: number; isNearby?: boolean } & (
  ({ ok: true } & Recorded) | { ok: false; reason: Exclude<NoCheckpoint, 'expired'>; message?: string }
);

/** What was recorded before one call. `ok` and `tooLarge` are about the folders that the call runs in or names. */
export interface Checkpoint {
  ok: boolean;
  tooLarge: string[];
  parts: RootCheckpoint[];
}

export interface CallKey {
  /** Unique across agents. */
  session: string;
  callId?: string;
  /** The call leaves a process running, which may write later. */
  background?: boolean;
}

export interface CallStart extends CallKey {
  /** The paths that a command names for writing or deleting. */
  writes?: string[];
  /** The command changes nothing else. */
  namesAll?: boolean;
  outside?: OutsideEffect[];
}

/** How long a call waits for a scan. A slower scan continues in the background, for a later call to use. */
const PATIENCE_MS = 20 * SECOND;
const NEARBY_PATIENCE_MS = 2 * SECOND;

/** The files inside the root, with the folders that writing them may create. */
function withFolders(root: string, files: string[]): string[] {
  const paths = new Set<string>();
  // Stopping at a known path also ends the loop for a path that is its own parent.
  for (const file of files)
    for (let path = file; path !== root && isWithin(path, root) && !paths.has(path); path = parentOf(path))
      paths.add(path);
  return [...paths];
}

/** Records a project before and after each call that may change it, and undoes those calls. */
export class Checkpoints {
  readonly #store: Store;
  readonly #now: () => number;
  readonly #storage: CheckpointStorage;
  readonly #undo: Undo;
  readonly #ending = new Map<number, Promise<void>>();

  constructor(options: StorageOptions) {
    this.#store = options.store;
    this.#now = options.now;
    this.#storage = new CheckpointStorage(options);
    this.#undo = new Undo(this.#storage, options.store, options.now);
  }

  /** Records the project at `root`, or only `files` in it. All are real paths, which need not exist. It never throws. */
  async take(root: string, files?: string[], patienceMs = PATIENCE_MS): Promise<RootCheckpoint> {
    const common = { root, kind: files ? 'edit' : 'command', takenAt: this.#now() } as const;
    if (leadsThroughLink(root)) return { ...common, ok: false, reason: 'linked' };

    const { promise: tooSlow, resolve } = Promise.withResolvers<'slow'>();
    const timer = setTimeout(resolve, patienceMs, 'slow');
    try {
      const recording = files ? this.#storage.record(root, withFolders(root, files)) : this.#storage.scanBefore(root);
      const recorded = await Promise.race([recording, tooSlow]);
      return typeof recorded === 'string'
        ? { ...common, ok: false, reason: recorded }
        : { ...common, ok: true, ...recorded };
    } catch (error) {
      return { ...common, ok: false, reason: 'disk', message: messageOf(error) };
    } finally {
      clearTimeout(timer);
    }
  }

  /** Records the folders that a call runs in or names, and the `nearby` worktrees that it could also write. */
  async takeAll(named: { root: string; files?: string[] }[], nearby: string[] = []): Promise<Checkpoint> {
    const [own, others] = await Promise.all([
      Promise.all(named.map(({ root, files }) => this.take(root, files))),
      Promise.all(nearby.map((root) => this.take(root, undefined, NEARBY_PATIENCE_MS))),
    ]);
    return {
      ok: own.every(({ ok }) => ok),
      tooLarge: own.flatMap((part) => (part.ok ? part.tooLarge : [])),
      parts: [...own, ...others.filter(({ ok }) => ok).map((part) => ({ ...part, isNearby: true }))],
    };
  }

  /** Starts a project's first scan, so that its first command need not wait for all of it. */
  prepare(root: string) {
    if (!this.#storage.hasBegun(root)) void this.take(root);
  }

  /** The files and folders that the last full checkpoint of `root` could not record. */
  tooLarge(root: string): string[] {
    return this.#storage.lastScanOf(root)?.tooLarge ?? [];
  }

  /** Stores a call that is about to run, and returns its id. A call that acts only outside has no checkpoint. */
  begin(parts: RootCheckpoint[], { session, callId, background, writes = [], namesAll, outside = [] }: CallStart) {
    const rows = (parts.length > 0 ? parts : [undefined]).map((part, index) => ({
      session,
      callId: callId ?? null,
      kind: part?.kind ?? ('outside' as const),
      root: part?.root ?? '',
      startedAt: part?.takenAt ?? this.#now(),
      before: part?.ok ? part.tree : null,
      noCheckpoint: part?.ok === false ? part.reason : null,
      isBackground: background ?? false,
      isNearby: part?.isNearby ?? false,
      paths: part?.ok ? part.paths : [],
      writes: !part || part.isNearby ? [] : [...writes, ...(namesAll || part.kind === 'edit' ? [] : [part.root])],
      outside: index === 0 ? outside : [],
    }));
    const id = insertCall(this.#store, rows);
    for (const { before } of rows) if (before) this.#storage.claim(before);
    return id;
  }

  /** Records the state after a call. It never throws: without that state, the call's changes count as conflicts. */
  async end({ session, callId, background }: CallKey): Promise<void> {
    try {
      const parts = partsOfCall(this.#store, session, findCallId(this.#store, session, callId ?? null) ?? 0);
      if (background) for (const { id } of parts) markBackground(this.#store, id);
      await Promise.all(parts.filter(({ before, after }) => before && !after).map((part) => this.#endPart(part)));
    } catch (error) {
      console.error(error);
    }
  }

  /** The session that last had a checkpoint in the project that holds `folder`. */
  latestSessionIn(folder: string): string {
    const session = latestSessionIn(this.#store, folder);
    if (session === undefined) throw new AssentError('not_found', msg('undo.noSession', { folder }));
    return session;
  }

  /** The id that begins with `reference`, or `reference` itself if no session with a checkpoint has one. */
  sessionNamed(reference: string): string {
    const [session = reference, other] = sessionsBeginning(this.#store, reference);
    if (other && session !== reference) throw invalid(msg('session.ambiguous', { id: reference }));
    return session;
  }

  /** Oldest first. */
  calls(session: string): CheckpointedCall[] {
    const calls = callsOfSession(this.#store, session).filter(({ partOf }) => partOf === null);
    return calls.map(({ id, callId, kind, root, startedAt, endedAt, noCheckpoint }) => ({
      id,
      callId: callId ?? undefined,
      kind,
      root: root || undefined,
      startedAt: new Date(startedAt).toISOString(),
      endedAt: endedAt === null ? undefined : new Date(endedAt).toISOString(),
      noCheckpoint: noCheckpoint ?? undefined,
    }));
  }

  /** The files that changed during one call. None until its end is reported. */
  async changes(session: string, id: number) {
    return this.#storage.reader.run('files', await this.#partsOf(session, id));
  }

  async diff(session: string, id: number, path: string) {
    const diff = await this.#storage.reader.run('diff', await this.#partsOf(session, id), path);
    if (!diff) throw notFound();
    return diff;
  }

  async preview(session: string, target: UndoTarget = {}) {
    await this.#endsRecorded();
    return this.#undo.preview(session, target);
  }

  /** From a file as it is now to what the undo would make it. */
  async previewDiff(session: string, target: UndoTarget & { path: string }) {
    await this.#endsRecorded();
    return this.#undo.diff(session, target);
  }

  async undo(session: string, request: UndoRequest = {}) {
    await this.#endsRecorded();
    return this.#undo.run(session, request);
  }

  /** Applies the limits now, and returns the bytes in use. */
  prune() {
    return this.#storage.prune();
  }

  close() {
    return this.#storage.close();
  }

  #endsRecorded() {
    return Promise.allSettled(this.#ending.values());
  }

  /** A confined command's exit and the client's report may both end a call. */
  #endPart({ id, kind, root, paths }: StoredCall): Promise<void> {
    const record = async () => {
      const after = await (kind === 'command'
        ? this.#storage.scanAfter(root, paths)
        : this.#storage.record(root, paths));
      endCall(this.#store, id, after.tree, this.#now());
      this.#storage.claim(after.tree);
    };
    const ending = this.#ending.get(id) ?? this.#storage.writing(record).finally(() => this.#ending.delete(id));
    this.#ending.set(id, ending);
    return ending;
  }

  /** What changed in a nearby worktree is most likely not the call's work, so it is left out. */
  async #partsOf(session: string, id: number) {
    await this.#endsRecorded();
    const parts = partsOfCall(this.#store, session, id);
    if (parts.length === 0) throw notFound();
    return parts.filter(({ isNearby }) => !isNearby);
  }
}
