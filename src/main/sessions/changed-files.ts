import type { ChangedFile, ChangedFiles } from '../../shared/session.ts';
import type { Checkpoints } from '../checkpoints/checkpoints.ts';
import type { RecordedCall } from './recorded-calls.ts';

const FILES_PER_CALL = 200;
const MOST_CACHED_FILES = 100_000;
const NONE: ChangedFiles = { files: [], count: 0 };

/** The files that checkpointed calls changed, without git's own. A call that has ended is read once. */
export class ChangedFileCache {
  readonly #checkpoints: Pick<Checkpoints, 'changes'>;
  readonly #byCall = new Map<number, Promise<ChangedFiles>>();
  #size = 0;

  constructor(checkpoints: Pick<Checkpoints, 'changes'>) {
    this.#checkpoints = checkpoints;
  }

  /** By the id of the call. One call at a time, since an undo uses the same thread. */
  async of(calls: RecordedCall[]): Promise<Map<number, ChangedFiles>> {
    if (this.#size > MOST_CACHED_FILES) {
      this.#byCall.clear();
      this.#size = 0;
    }
    const found = new Map<number, ChangedFiles>();
    for (const call of calls) {
      if (!call.hasEnded || !call.mayHaveChanged) continue;
      const reading = this.#byCall.get(call.id) ?? this.#read(call);
      this.#byCall.set(call.id, reading);
      found.set(call.id, await reading);
    }
    return found;
  }

  async #read({ session, id }: RecordedCall): Promise<ChangedFiles> {
    try {
      const all = (await this.#checkpoints.changes(session, id)).filter(
        ({ isGit, kind }) => !isGit && kind !== 'folder',
      );
      const files = all
        .slice(0, FILES_PER_CALL)
        .map(({ path, change }): ChangedFile => ({ path, change, calls: [id, id] }));
      this.#size += files.length + 1;
      return { files, count: all.length };
    } catch (error) {
      // A checkpoint can expire meanwhile, and the timeline must still open.
      console.error(error);
      this.#byCall.delete(id);
      return NONE;
    }
  }
}

/** The net effect of changes that are given oldest first. A file that was created and deleted again is left out. */
export function netChanges(changes: ChangedFiles[], most: number): ChangedFiles {
  const byPath = new Map<string, { first: ChangedFile; last: ChangedFile }>();
  for (const file of changes.flatMap(({ files }) => files))
    byPath.set(file.path, { first: byPath.get(file.path)?.first ?? file, last: file });
  const files = [...byPath.values()].flatMap(({ first, last }): ChangedFile[] => {
    const [isNew, isGone] = [first.change === 'created', last.change === 'deleted'];
    const calls = first.calls && last.calls && ([first.calls[0], last.calls[1]] as [number, number]);
    return isNew && isGone
      ? []
      : [{ path: first.path, change: isNew ? 'created' : isGone ? 'deleted' : 'changed', calls }];
  });
  const unlisted = changes.reduce((sum, each) => sum + each.count - each.files.length, 0);
  // Deletions come first, since they are what a person most needs to notice.
  const rank = ({ change }: ChangedFile) => Number(change !== 'deleted');
  files.sort((a, b) => rank(a) - rank(b) || (a.path < b.path ? -1 : 1));
  return { files: files.slice(0, most), count: files.length + unlisted };
}
