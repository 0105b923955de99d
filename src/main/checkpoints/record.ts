import { hash } from 'node:crypto';
import { fstatSync, readSync, readlinkSync, type Stats } from 'node:fs';
import { baseName, parentOf } from '../../shared/paths.ts';
import type { NotRecorded } from '../../shared/undo.ts';
import { isTokenFile, mayBeTokenFile, textHoldsToken, withoutTokens } from '../effects/secret-files.ts';
import { isSecret } from '../effects/sensitive-paths.ts';
import { isAbsence, isRefusal, readSmallFile, statOf, withFile, withFolder } from './disk.ts';
import { isGitObject, isGitPath } from './git-files.ts';
import { onDisk } from './names.ts';
import { EMPTY_TREE, type ObjectWriter } from './objects.ts';
import { writeTree, type Entry } from './trees.ts';

export const MAX_FILE_BYTES = 50 * 2 ** 20;
/** A larger file is stored in parts, which bounds memory and stores a database's unchanged parts once. */
const CHUNK_BYTES = 2 ** 20;

export interface Recording {
  objects: ObjectWriter;
  root: string;
  /** The limit for one of git's own files, which hold the history. */
  maxGitFileBytes: number;
}

export const placeholder = (kind: NotRecorded, stats?: Stats): Entry => ({
  kind,
  mode: 0,
  id: hash('sha1', stats?.isFile() ? `${stats.size} ${stats.mtimeMs}` : ''),
});

export const folderMode = (stats: Stats) => stats.mode & 0o7777;

function recordContent(descriptor: number, objects: ObjectWriter, maxBytes: number, isCompressed: boolean) {
  const stats = fstatSync(descriptor);
  if (!stats.isFile()) return undefined;
  if (stats.size > maxBytes) return placeholder('too_large', stats);
  const buffer = Buffer.allocUnsafe(Math.min(stats.size, CHUNK_BYTES));
  const chunkAt = (position: number) =>
    objects.write('blob', buffer.subarray(0, readSync(descriptor, buffer, 0, buffer.length, position)), isCompressed);
  const mode = stats.mode & 0o777;
  if (stats.size <= CHUNK_BYTES) return { kind: 'file', mode, id: chunkAt(0) } satisfies Entry;
  const chunks = Array.from({ length: Math.ceil(stats.size / CHUNK_BYTES) }, (_, index): [string, Entry] => [
    String(index).padStart(8, '0'),
    { kind: 'file', mode: 0, id: chunkAt(index * CHUNK_BYTES) },
  ]);
  return { kind: 'chunks', mode, id: writeTree(objects, chunks) } satisfies Entry;
}

/** A settings file is secret only while it holds a token. A repository needs its settings, so those lose only the tokens. */
function recordSettings(objects: ObjectWriter, path: string, stats: Stats, isGit: boolean): Entry {
  const bytes = readSmallFile(path, CHUNK_BYTES);
  if (!bytes) return placeholder('secret', stats);
  const mode = stats.mode & 0o777;
  if (!textHoldsToken(bytes.toString())) return { kind: 'file', mode, id: objects.write('blob', bytes) };
  const rest = withoutTokens(bytes.toString());
  if (!isGit || textHoldsToken(rest)) return placeholder('secret', stats);
  return { kind: 'secret', mode, id: objects.write('blob', Buffer.from(rest)) };
}

/** Records a file or a link. Nothing for a socket, a pipe or a device, or if it has just gone. */
export function recordFile(
  { objects, root, maxGitFileBytes }: Recording,
  path: string,
  stats: Stats,
): Entry | undefined {
  try {
    if (stats.isSymbolicLink()) {
      const target = withFolder(parentOf(path), (folder) =>
        readlinkSync(onDisk(`${folder}/${baseName(path)}`), 'buffer'),
      );
      return { kind: 'link', mode: 0, id: objects.write('blob', target) };
    }
    if (!stats.isFile()) return undefined;
    const isGit = isGitPath(root, path);
    // A branch may have a name like a secret file's.
    const isRef = isGit && path.includes('/refs/');
    if (!isRef && mayBeTokenFile(baseName(path)) && isTokenFile(path))
      return recordSettings(objects, path, stats, isGit);
    if (!isRef && isSecret(path)) return placeholder('secret', stats);
    const maxBytes = isGit ? maxGitFileBytes : MAX_FILE_BYTES;
    return withFile(path, (descriptor) => recordContent(descriptor, objects, maxBytes, isGit && isGitObject(path)));
  } catch (error) {
    if (isAbsence(error)) return undefined;
    if (isRefusal(error)) return placeholder('unreadable', stats);
    throw error;
  }
}

/** Records what is at one path. Of a folder, that is only its mode. */
export function recordPath(recording: Recording, path: string): Entry | undefined {
  try {
    const stats = withFolder(parentOf(path), (folder) => statOf(`${folder}/${baseName(path)}`));
    if (!stats?.isDirectory()) return stats && recordFile(recording, path, stats);
    return { kind: 'folder', mode: folderMode(stats), id: EMPTY_TREE };
  } catch (error) {
    if (isAbsence(error)) return undefined;
    if (isRefusal(error)) return placeholder('unreadable');
    throw error;
  }
}

export interface Recorded {
  tree: string;
  /** The paths that the tree covers. A covered path that the tree does not list did not exist. */
  paths: string[];
  tooLarge: string[];
}

export const isAtRisk = ({ kind }: Entry) => kind === 'too_large' || kind === 'unreadable';

export function recordEntries(objects: ObjectWriter, entries: Map<string, Entry | undefined>): Recorded {
  const present = [...entries].filter((pair): pair is [string, Entry] => pair[1] !== undefined);
  const tooLarge = present.filter(([, entry]) => isAtRisk(entry)).map(([path]) => path);
  return { tree: writeTree(objects, present), paths: [...entries.keys()], tooLarge };
}

export const recordPaths = (recording: Recording, paths: string[]) =>
  recordEntries(recording.objects, new Map(paths.map((path) => [path, recordPath(recording, path)])));
