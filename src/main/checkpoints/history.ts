import { isUtf8 } from 'node:buffer';
import { isWithin, parentOf } from '../../shared/paths.ts';
import type { FileChange, FileDiff } from '../../shared/undo.ts';
import type { StoredCall } from '../store/checkpointed-calls.ts';
import { LONGEST_CALL_MS, type PathChange, type Period } from './attribution.ts';
import { readSmallFile, statOf } from './disk.ts';
import { MAX_INDEX_BYTES, isGitBookkeeping, isGitObject, isGitPath, stagedDigest } from './git-files.ts';
import { HASH_ONLY, type ObjectStore } from './objects.ts';
import { recordPath } from './record.ts';
import { withoutPlaceholders } from './sandbox-placeholders.ts';
import { TreeReader, isFolder, notRecorded, stateOf, type Change, type Entry } from './trees.ts';

export const kindOf = (entry?: Entry): FileChange['kind'] =>
  entry?.kind === 'link' ? 'link' : isFolder(entry) || entry?.kind === 'generated' ? 'folder' : 'file';

export const changeOf = (from?: Entry, to?: Entry): FileChange['change'] =>
  !from ? 'created' : to ? 'changed' : 'deleted';

export interface Present {
  now: number;
  /** A checkpoint made just now, for each root with a command that may still be writing. */
  trees: ReadonlyMap<string, string>;
  maxGitFileBytes: number;
}

/** When the path was last written, by the gate's clock. For a deleted path, the time of its nearest existing folder. */
function writtenAt(path: string, now: number): number {
  const stats = statOf(path);
  if (stats) return now - (Date.now() - stats.ctimeMs);
  return parentOf(path) === path ? now : writtenAt(parentOf(path), now);
}

/** What calls changed, read from their checkpoints. */
export class CallHistory {
  readonly trees: TreeReader;
  readonly #staged = new Map<string, string | undefined>();

  constructor(objects: ObjectStore) {
    this.trees = new TreeReader(objects);
  }

  /** Like `stateOf`, but two indexes that stage the same are the same. */
  stateOf(root: string, path: string, entry?: Entry, isOnDisk = false): string {
    const isIndex = path.endsWith('/index') && isGitPath(root, path);
    if (!isIndex || (entry?.kind !== 'file' && entry?.kind !== 'chunks')) return stateOf(entry);
    if (!this.#staged.has(entry.id)) {
      const index = isOnDisk ? readSmallFile(path, MAX_INDEX_BYTES) : Buffer.concat([...this.trees.content(entry)]);
      this.#staged.set(entry.id, index && stagedDigest(index));
    }
    return this.#staged.get(entry.id) ?? stateOf(entry);
  }

  #compare({ root, kind }: StoredCall, path: string, change: Change, isOnDisk = false): [string, PathChange][] {
    const { from, to } = withoutPlaceholders(kind, root, path, change);
    const [fromState, toState] = [this.stateOf(root, path, from), this.stateOf(root, path, to, isOnDisk)];
    return fromState === toState ? [] : [[path, { from, to, fromState, toState }]];
  }

  #changes(call: StoredCall, before: string, after: string): Map<string, PathChange> {
    const changes = [...this.trees.changes(before, after, call.paths)];
    return new Map(changes.flatMap(([path, change]) => this.#compare(call, path, change)));
  }

  #period(call: StoredCall, end: number, changes: Map<string, PathChange>): Period {
    const { session, root, startedAt: start, kind, writes, isNearby } = call;
    const paths = new Set(call.paths);
    // Writing a path may create the folders above it.
    const isNamed = (path: string, named: string) =>
      isWithin(path, named) || (isWithin(named, path) && changes.get(path)?.fromState === '');
    const names = (path: string) =>
      kind === 'command' ? writes.some((named) => named !== root && isNamed(path, named)) : paths.has(path);
    const writesUnnamed = kind === 'command' && writes.includes(root);
    return { session, root, start, end, isReported: call.after !== null, isNearby, names, writesUnnamed, changes };
  }

  /** The period of a call that is not being undone. */
  periodAround(call: StoredCall): Period {
    const { before, after, startedAt, endedAt, paths } = call;
    if (before && after && endedAt !== null) return this.#period(call, endedAt, this.#changes(call, before, after));
    return { ...this.#period(call, startedAt + LONGEST_CALL_MS, new Map()), mayChange: paths };
  }

  /** An edit or an undo with no reported end is taken to end at each path's next checkpoint or last write. */
  #unendedEdit(call: StoredCall, before: string, later: StoredCall[], { now, maxGitFileBytes }: Present): Period {
    const seen = new Map<string, StoredCall>();
    for (const each of later.toReversed())
      if (each.kind !== 'command') for (const path of each.paths) seen.set(path, each);
    const command = later.find(({ kind, root }) => kind === 'command' && root === call.root);
    const recording = { objects: HASH_ONLY, root: call.root, maxGitFileBytes };
    let end = call.startedAt + 1;
    const changes = call.paths.flatMap((path) => {
      const edit = seen.get(path);
      const isInCommand = command?.before && isFolder(this.trees.find(command.before, parentOf(path)));
      const next = isInCommand && command.id < (edit?.id ?? Infinity) ? command : edit;
      const to = next?.before ? this.trees.find(next.before, path) : recordPath(recording, path);
      const change = this.#compare(call, path, { from: this.trees.find(before, path), to }, !next);
      if (change.length > 0 && !isFolder(to))
        end = Math.max(end, Math.min(next?.startedAt ?? now, writtenAt(path, now)));
      return change;
    });
    return this.#period(call, end, new Map(changes));
  }

  /** A command with no reported end is taken to end at each path's next checkpoint or last write. */
  #unendedChanges(call: StoredCall, [before, after]: [string, string], later: StoredCall[], end: number, now: number) {
    const changes = this.#changes(call, before, after);
    const isCovered = (path: string) =>
      call.paths.some((folder) => isWithin(path, folder)) && !this.trees.leftOutAbove(before, path);
    const seenAt = new Map<string, number>();
    for (const { kind, before: tree, paths, startedAt } of later) {
      if (kind === 'command' || !tree || startedAt >= end) continue;
      for (const path of paths.filter((each) => !seenAt.has(each) && isCovered(each))) {
        const [from, to] = [this.trees.find(before, path), this.trees.find(tree, path)];
        // Not a change: an edit's checkpoint lists a folder that a full checkpoint leaves out.
        if (isFolder(to) && notRecorded(from ?? this.trees.find(after, path))) continue;
        if (this.trees.leftOutAbove(after, path)) continue;
        seenAt.set(path, startedAt);
        changes.delete(path);
        for (const [, change] of this.#compare(call, path, { from, to })) changes.set(path, change);
      }
    }
    for (const [path, change] of changes)
      change.end = Math.max(call.startedAt + 1, Math.min(seenAt.get(path) ?? end, writtenAt(path, now)));
    return changes;
  }

  /** The checkpoint that ends a command's period: its own, the next command's, or one made just now. */
  #endOf({ root, paths, after, endedAt }: StoredCall, later: () => StoredCall[], { trees, now }: Present) {
    if (after) return { tree: after, end: endedAt ?? now };
    const next = later().find((each) => each.kind === 'command' && paths.every((path) => each.paths.includes(path)));
    return next ? { tree: next.before, end: next.startedAt } : { tree: trees.get(root), end: now };
  }

  periodsOf(allCalls: StoredCall[], present: Present): Period[] {
    const calls = allCalls.filter((call): call is StoredCall & { before: string } => call.before !== null);
    const withBackground = new Set<string>();
    // Where a client reports ends, a call without one may never have run.
    const reportsEnds = calls.some(({ kind, after }) => kind !== 'undo' && after);
    return calls.flatMap((call, index) => {
      const later = () => calls.slice(index + 1);
      if (call.kind !== 'command')
        return [call.after ? this.periodAround(call) : this.#unendedEdit(call, call.before, later(), present)];

      const { tree, end } = this.#endOf(call, later, present);
      if (!tree) return [];
      const changes = call.after
        ? this.#changes(call, call.before, tree)
        : this.#unendedChanges(call, [call.before, tree], later(), end, present.now);
      const period = this.#period(call, end, changes);
      if (reportsEnds && !call.after) period.writesUnnamed = false;
      const latest = present.trees.get(call.root);
      if (!call.isBackground || !latest || withBackground.has(call.root)) return [period];
      withBackground.add(call.root);
      const afterwards = this.#period(call, present.now, this.#changes(call, tree, latest));
      return [period, { ...afterwards, start: end, isReported: false, names: () => false, writesUnnamed: false }];
    });
  }

  /** The paths that a command names for writing inside dependency and build folders, where no change is seen. */
  writesInGenerated({ kind, before, writes }: StoredCall): string[] {
    if (kind !== 'command' || !before) return [];
    return writes.filter((path) => this.trees.leftOutAbove(before, path)?.kind === 'generated');
  }

  /** Leaves out git's objects and logs, and folders that are implied by their files. */
  filesOf(call: StoredCall): FileChange[] {
    const { changes } = this.periodAround(call);
    const parents = new Set(Array.from(changes.keys(), (path) => parentOf(path)));
    return [...changes]
      .map(([path, { from, to }]) => ({
        path,
        change: changeOf(from, to),
        kind: kindOf(to ?? from),
        isGit: isGitPath(call.root, path),
        notRecorded: notRecorded(to) ?? notRecorded(from),
      }))
      .filter(({ path, isGit }) => !(isGit && (isGitObject(path) || isGitBookkeeping(path))))
      .filter(({ path, kind, change }) => kind !== 'folder' || change === 'changed' || !parents.has(path))
      .sort((a, b) => (a.path < b.path ? -1 : 1));
  }

  /** Of git's files only refs are shown, since its settings can hold tokens. */
  diff(root: string, path: string, from?: Entry, to?: Entry): FileDiff {
    const isRef = /\/(HEAD|packed-refs|refs\/.+)$/.test(path);
    if (notRecorded(from) || notRecorded(to) || (isGitPath(root, path) && !isRef)) return { kind: 'not_shown' };
    if (from?.kind === 'chunks' || to?.kind === 'chunks') return { kind: 'too_large' };
    const bytesOf = (entry?: Entry) => Buffer.concat(entry && !isFolder(entry) ? [...this.trees.content(entry)] : []);
    const [before, after] = [bytesOf(from), bytesOf(to)];
    if ([before, after].some((bytes) => bytes.includes(0) || !isUtf8(bytes))) return { kind: 'binary' };
    const hasNewMode = from && to && from.kind === to.kind && from.mode !== to.mode;
    const modes: [string, string] | undefined = hasNewMode ? [from.mode.toString(8), to.mode.toString(8)] : undefined;
    return { kind: 'text', before: before.toString(), after: after.toString(), modes };
  }
}
