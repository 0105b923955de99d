import { isUtf8 } from 'node:buffer';
import { isWithin } from '../../shared/paths.ts';
import type { FileChange, FileDiff } from '../../shared/undo.ts';
import { gainsControl } from '../effects/sensitive-paths.ts';
import type { StoredCall } from '../store/checkpointed-calls.ts';
import { LONGEST_CALL_MS, type PathChange, type Period } from './attribution.ts';
import { readSmallFile, statOf } from './disk.ts';
import { MAX_INDEX_BYTES, isGitBookkeeping, isGitObject, isGitPath, stagedDigest } from './git-files.ts';
import { HASH_ONLY, type ObjectStore } from './objects.ts';
import { recordPaths } from './record.ts';
import { TreeReader, isFolder, notRecorded, stateOf, type Entry } from './trees.ts';

const EMPTY_TREE = HASH_ONLY.write('tree', Buffer.alloc(0));
const blobId = (text: string) => HASH_ONLY.write('blob', Buffer.from(text));
const SANDBOX_FILES = [
  { name: '/commondir', ids: [blobId('./'), blobId('./\n')] },
  { name: '/config.worktree', ids: [blobId('')] },
];

/** The sandbox puts these in a project while a command runs, to keep the command from creating them. */
const isSandboxPlaceholder = (root: string, path: string, { kind, id }: Entry) =>
  isGitPath(root, path)
    ? SANDBOX_FILES.some(({ name, ids }) => path.endsWith(name) && ids.includes(id))
    : kind === 'folder' && id === EMPTY_TREE && path.startsWith(`${root}/.`) && gainsControl(path.slice(root.length));

export const kindOf = (entry?: Entry): FileChange['kind'] =>
  entry?.kind === 'link' ? 'link' : isFolder(entry) || entry?.kind === 'generated' ? 'folder' : 'file';

export const changeOf = (from?: Entry, to?: Entry): FileChange['change'] =>
  !from ? 'created' : to ? 'changed' : 'deleted';

/** What calls changed, read from their checkpoints. */
export class CallHistory {
  readonly trees: TreeReader;
  readonly #objects: ObjectStore;
  readonly #staged = new Map<string, string | undefined>();

  constructor(objects: ObjectStore) {
    this.#objects = objects;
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

  #changes({ root, paths, kind }: StoredCall, before: string, after: string): Map<string, PathChange> {
    const changes = new Map<string, PathChange>();
    for (const [path, change] of this.trees.changes(before, after, paths)) {
      const [from, to] = [change.from, change.to];
      if (kind === 'command' && [from, to].every((entry) => !entry || isSandboxPlaceholder(root, path, entry)))
        continue;
      const [fromState, toState] = [this.stateOf(root, path, from), this.stateOf(root, path, to)];
      if (fromState !== toState) changes.set(path, { from, to, fromState, toState });
    }
    return changes;
  }

  #period(call: StoredCall, end: number, changes: Map<string, PathChange>): Period {
    const { session, root, startedAt: start, kind, writes } = call;
    const paths = new Set(call.paths);
    const names = (path: string) =>
      kind === 'command' ? writes.some((named) => named !== root && isWithin(path, named)) : paths.has(path);
    return { session, root, start, end, isReported: call.after !== null, names, changes };
  }

  /** The period of a call that is not being undone. */
  periodAround(call: StoredCall): Period {
    const { before, after, startedAt, endedAt, paths } = call;
    if (before && after && endedAt !== null) return this.#period(call, endedAt, this.#changes(call, before, after));
    return { ...this.#period(call, startedAt + LONGEST_CALL_MS, new Map()), mayChange: paths };
  }

  /** `present` holds a checkpoint made just now, for each root with a command that may still be writing. */
  periodsOf(calls: StoredCall[], present: ReadonlyMap<string, string>, now: number, maxGitFileBytes: number): Period[] {
    const withBackground = new Set<string>();
    return calls.flatMap((call, index) => {
      const { before, after, root, paths, endedAt } = call;
      if (!before) return [];
      const until = (tree: string, end: number) => this.#period(call, end, this.#changes(call, before, tree));
      const latest = present.get(root);
      if (call.kind !== 'command') {
        if (after) return [this.periodAround(call)];
        const { tree } = recordPaths({ objects: this.#objects, root, maxGitFileBytes }, paths);
        const period = until(tree, now);
        // The files' own times say how soon after the call they were last written.
        const files = [...period.changes].filter(([, { to }]) => !isFolder(to));
        const ageMs = files.reduce(
          (least, [path]) => Math.min(least, Date.now() - (statOf(path)?.ctimeMs ?? Date.now())),
          Infinity,
        );
        return [{ ...period, end: Math.max(call.startedAt + 1, now - ageMs) }];
      }

      const next = after
        ? undefined
        : calls
            .slice(index + 1)
            .find(
              (each) =>
                each.kind === 'command' &&
                each.root === root &&
                each.before &&
                paths.every((path) => each.paths.includes(path)),
            );
      const [tree, end] = after ? [after, endedAt ?? now] : next ? [next.before, next.startedAt] : [latest, now];
      const periods = tree ? [until(tree, end)] : [];
      if (call.isBackground && tree && latest && !withBackground.has(root)) {
        withBackground.add(root);
        const later = this.#period(call, now, this.#changes(call, tree, latest));
        periods.push({ ...later, start: end, isReported: false, names: () => false });
      }
      return periods;
    });
  }

  /** Leaves out git's objects and logs, and folders that are implied by their files. */
  filesOf(call: StoredCall): FileChange[] {
    const { changes } = this.periodAround(call);
    const parents = new Set(Array.from(changes.keys(), (path) => path.slice(0, path.lastIndexOf('/'))));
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
