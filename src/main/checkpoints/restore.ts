import { randomUUID } from 'node:crypto';
import * as fs from 'node:fs';
import { codeOf } from '../../shared/errors.ts';
import { baseName, isWithin, parentOf } from '../../shared/paths.ts';
import type { UndoFailure } from '../../shared/undo.ts';
import { isAbsence, listFolder, statOf, withFolder } from './disk.ts';
import { onDisk } from './names.ts';
import { HASH_ONLY } from './objects.ts';
import { recordPath, type Recording } from './record.ts';
import { isFolder, notRecorded, stateOf, type Entry, type TreeReader } from './trees.ts';

/** A file is written under such a name and then renamed. The next undo in the folder removes any that a kill left. */
export const isPartialName = (name: string) => /^\.assent-undo-[0-9a-f-]{36}$/.test(name);
const OWNER_ALL = 0o700;
const REASONS: Record<string, UndoFailure['reason']> = {
  ENOSPC: 'disk_full',
  EDQUOT: 'disk_full',
  ELOOP: 'blocked',
  ENOTDIR: 'blocked',
  EISDIR: 'blocked',
  ENOTEMPTY: 'blocked',
  ESTALE: 'changed',
};

export interface Restoration {
  root: string;
  path: string;
  current?: Entry;
  target?: Entry;
}

/** Runs `work` in the folder that holds `path`, which is made writable for that time. */
function inParent(path: string, work: (file: string | Buffer, folder: string) => void) {
  withFolder(parentOf(path), (folder) => {
    const { mode } = fs.statSync(onDisk(folder));
    const isLocked = (mode & OWNER_ALL) !== OWNER_ALL;
    if (isLocked) fs.chmodSync(onDisk(folder), mode | OWNER_ALL);
    try {
      work(onDisk(`${folder}/${baseName(path)}`), folder);
    } finally {
      if (isLocked) fs.chmodSync(onDisk(folder), mode);
    }
  });
}

function removePartials(folder: string) {
  try {
    for (const name of listFolder(folder).filter(isPartialName))
      inParent(`${folder}/${name}`, (path) => fs.unlinkSync(path));
  } catch {
    // The folder may not exist yet, and a leftover does no harm.
  }
}

function makeFolders(root: string, folder: string) {
  if (statOf(folder)) return;
  if (folder !== root && isWithin(folder, root)) makeFolders(root, parentOf(folder));
  inParent(folder, (path) => fs.mkdirSync(path));
}

function writePartial(partial: string | Buffer, target: Entry, trees: TreeReader) {
  if (target.kind === 'link') return fs.symlinkSync(Buffer.concat([...trees.content(target)]), partial);
  // An exclusive create does not follow a link.
  const descriptor = fs.openSync(partial, 'wx', 0o600);
  try {
    for (const part of trees.content(target)) fs.writeFileSync(descriptor, part);
    fs.fchmodSync(descriptor, target.mode);
  } finally {
    fs.closeSync(descriptor);
  }
}

/** Puts paths into their target states, each in one step, and returns those that failed. */
export function restore(restorations: Restoration[], trees: TreeReader, maxGitFileBytes: number) {
  const failures = new Map<string, UndoFailure>();
  const attempt = (each: Restoration, work: () => void) => {
    try {
      if (!failures.has(each.path)) work();
    } catch (error) {
      const code = codeOf(error);
      failures.set(each.path, { path: each.path, reason: REASONS[code] ?? 'error', detail: code || String(error) });
    }
  };
  // The undo's own checkpoint holds `current`, so anything newer would be lost.
  const assertUnchanged = ({ root, path, current }: Restoration) => {
    const recording: Recording = { objects: HASH_ONLY, root, maxGitFileBytes };
    const found = recordPath(recording, path);
    if (found && stateOf(found) !== stateOf(current) && current?.kind !== 'unreadable')
      throw Object.assign(new Error(`${path} changed during the undo.`), { code: 'ESTALE' });
  };

  const remove = (each: Restoration) => {
    assertUnchanged(each);
    try {
      inParent(each.path, (path) => (isFolder(each.current) ? fs.rmdirSync(path) : fs.unlinkSync(path)));
    } catch (error) {
      // Keep a folder that still holds a file which the undo does not remove.
      if (!isAbsence(error) && (each.target || codeOf(error) !== 'ENOTEMPTY')) throw error;
    }
  };
  const write = (each: Restoration, target: Entry) => {
    makeFolders(each.root, isFolder(target) ? each.path : parentOf(each.path));
    if (isFolder(target)) return withFolder(each.path, (folder) => fs.chmodSync(onDisk(folder), target.mode));
    inParent(each.path, (path, folder) => {
      const partial = onDisk(`${folder}/.assent-undo-${randomUUID()}`);
      try {
        writePartial(partial, target, trees);
        assertUnchanged(each);
        fs.renameSync(partial, path);
      } catch (error) {
        if (fs.lstatSync(partial, { throwIfNoEntry: false })) fs.unlinkSync(partial);
        throw error;
      }
    });
  };

  new Set(restorations.map(({ path }) => parentOf(path))).forEach(removePartials);
  const parentsFirst = restorations.toSorted((a, b) => (a.path < b.path ? -1 : 1));
  for (const each of parentsFirst.toReversed()) {
    const { current, target } = each;
    const isInTheWay = isFolder(current) !== isFolder(target) && !(notRecorded(current) && isFolder(target));
    if (current && (!target || isInTheWay)) attempt(each, () => remove(each));
  }
  for (const each of parentsFirst) {
    const { target } = each;
    if (target) attempt(each, () => write(each, target));
  }
  return [...failures.values()];
}
