// While a confined command runs, the sandbox puts placeholders in the project where it may not create a file.
import type { CheckpointedCall } from '../../shared/undo.ts';
import { gainsControl } from '../effects/sensitive-paths.ts';
import { isGitPath } from './git-files.ts';
import { EMPTY_TREE, HASH_ONLY } from './objects.ts';
import { isFolder, type Change, type Entry } from './trees.ts';

const blobId = (text: string) => HASH_ONLY.write('blob', Buffer.from(text));
const GIT_FILES = [
  { name: '/commondir', ids: [blobId('./'), blobId('./\n')] },
  { name: '/config.worktree', ids: [blobId('')] },
];

const isPlaceholder = (root: string, path: string, { kind, id }: Entry) =>
  isGitPath(root, path)
    ? GIT_FILES.some(({ name, ids }) => path.endsWith(name) && ids.includes(id))
    : kind === 'folder' && id === EMPTY_TREE && path.startsWith(`${root}/.`) && gainsControl(path.slice(root.length));

/** Treats a placeholder as an absent file, so that an undo neither lists nor restores one. */
export function withoutPlaceholders(
  kind: CheckpointedCall['kind'],
  root: string,
  path: string,
  change: Change,
): Change {
  const { from, to } = change;
  // An edit records every folder as empty, so there only a folder that became a file is surely a placeholder.
  const isComparable = kind === 'command' || (kind === 'edit' && from && to);
  if (!isComparable || (isFolder(from) && isFolder(to))) return change;
  const real = (entry?: Entry) => (entry && isPlaceholder(root, path, entry) ? undefined : entry);
  return { from: real(from), to: real(to) };
}
