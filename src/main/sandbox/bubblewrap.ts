// Turns a layout into bubblewrap's arguments.
import { isWithin, parentOf } from '../../shared/paths.ts';
import type { LaunchOptions } from './launcher.ts';
import { EMPTY_FOLDER, THROWAWAY_COPY, type Entry, type Layout } from './layout.ts';

const ISOLATION = ['--unshare-user', '--unshare-pid', '--unshare-ipc', '--cap-drop', 'ALL'];

const isRealAndWritable = (entry: Entry | undefined): entry is Entry => entry?.access === 'write' && !entry.source;

const around = (layout: Layout, path: string) => (path === '/' ? undefined : layout.entryFor(parentOf(path)));

/**
 * The folders between each writable folder and the entries inside it, deepest first. Were one renamed, the entry would
 * move with it, and the next command would find it unprotected.
 */
function pinnedFolders(layout: Layout): Map<Entry, string[]> {
  const pins = new Map<Entry, Set<string>>();
  for (const { path } of layout.entries) {
    const outer = around(layout, path);
    if (!isRealAndWritable(outer)) continue;
    for (let folder = parentOf(path); folder !== outer.path; folder = parentOf(folder))
      pins.set(outer, (pins.get(outer) ?? new Set<string>()).add(folder));
  }
  return new Map([...pins].map(([entry, folders]) => [entry, [...folders].sort((a, b) => b.length - a.length)]));
}

function mountOf(
  { path, access, isFolder, source, isMissing }: Entry,
  holdOpen: LaunchOptions['holdOpen'],
  isShut = false,
): string[] {
  if (source === THROWAWAY_COPY) return ['--overlay-src', path, '--tmp-overlay', path];
  // Permissions cost less than a read-only mount. Code that changes them can write only to memory.
  if (source === EMPTY_FOLDER) return ['--perms', isMissing ? '0555' : '1777', '--tmpfs', path];
  if (access === 'none')
    return isFolder ? ['--perms', isShut ? '0000' : '0111', '--tmpfs', path] : ['--ro-bind', '/dev/null', path];
  const option = access === 'write' ? '--bind' : '--ro-bind';
  const fd = source ? undefined : holdOpen?.(path);
  return fd === undefined ? [option, source ?? path, path] : [`${option}-fd`, String(fd), path];
}

/** Whether an entry is mounted for each command and not in the view, since its placeholder is removed each time. */
export const isLate = ({ isMissing, access }: Entry) => isMissing === true && access === 'read';

/** Whether an entry holds one command's temporary writes, which the next command must not see. */
const isPrivate = ({ source, access, isMissing }: Entry) =>
  access === 'write' && (source === THROWAWAY_COPY || source === EMPTY_FOLDER || isMissing === true);

/** The entries that need a mount. What lies in a closed folder is closed already. */
const mounted = (layout: Layout) =>
  layout.entries.filter(({ path, access }) => access !== 'none' || (around(layout, path)?.access ?? 'none') !== 'none');

function fileSystem(layout: Layout, entries: readonly Entry[], holdOpen?: LaunchOptions['holdOpen']): string[] {
  const pins = pinnedFolders(layout);
  const made = [...entries.map(({ path }) => path), ...layout.links.keys()];
  const holdsOthers = (outer: Entry) => made.some((path) => path !== outer.path && isWithin(path, outer.path));
  // bubblewrap reads the whole mount table for each bind, so the empty folders come last.
  const isLast = (entry: Entry) =>
    entry.isFolder && (entry.access === 'none' || entry.source === EMPTY_FOLDER) && !holdsOthers(entry);
  const last = new Set(entries.filter(isLast));
  const mounts = [...entries.filter((entry) => !last.has(entry)), ...last].flatMap((entry) => {
    const pinned = pins.get(entry)?.flatMap((folder) => ['--tmpfs', folder]);
    // Git takes the files of a folder that seems empty as deleted, and leaves alone those that it may not look at.
    const isShut =
      last.has(entry) &&
      isRealAndWritable(around(layout, entry.path)) &&
      !layout.folders.some((folder) => isWithin(folder, entry.path));
    const mount = mountOf(entry, holdOpen, isShut);
    // A mount point cannot be renamed even when it is covered. Covering them keeps the folder one mount, so that
    // moving a file within it is still a rename.
    return pinned ? [...mount, ...pinned, ...mountOf(entry, holdOpen)] : mount;
  });
  const closedAroundOthers = entries.filter((entry) => entry.access === 'none' && entry.isFolder && !last.has(entry));
  return [
    ...mounts,
    // bubblewrap needs these two folders to start a command from a view.
    ...['--dev', '/dev', '--dir', '/proc', '--dir', '/tmp'],
    ...[...layout.links].flatMap(([path, target]) => ['--symlink', target, path]),
    ...layout.folders.flatMap((path) => ['--dir', path]),
    ...[...closedAroundOthers.map(({ path }) => path), ...(layout.entryFor('/') ? [] : ['/'])].flatMap((path) => [
      '--remount-ro',
      path,
    ]),
  ];
}

/** A marker folder that identifies a view, since a reused process id could lead to another one. */
const markOf = (id: string) => `/dev/.${id}`;

/** What a view of the layout mounts. Nothing if commands cannot share one. */
export function viewMounts(layout: Layout): { words: string[]; paths: string[] } | undefined {
  if (layout.entries.some(isPrivate)) return undefined;
  const entries = mounted(layout).filter((entry) => !isLate(entry));
  // What a command wrote in a closed folder's cover would stay in memory, where later commands would find it.
  const covers = entries.filter(({ access, isFolder }) => access === 'none' && isFolder);
  const words = [...fileSystem(layout, entries), ...covers.flatMap(({ path }) => ['--remount-ro', path])];
  return { words, paths: entries.map(({ path }) => path) };
}

/** bubblewrap needs the host's `/proc` to start a command from the view, and then covers it. */
export const viewArguments = (mounts: string[], id: string) => [
  ...['--unshare-user', ...mounts, '--bind', '/proc', '/proc'],
  ...['--dir', markOf(id), '--remount-ro', '/dev'],
];

const copyOfView = (layout: Layout, id: string, holdOpen: LaunchOptions['holdOpen']) => [
  ...['--dev-bind', `${markOf(id)}/../..`, '/'],
  ...layout.entries
    .filter(isLate)
    .toSorted((a, b) => Number(a.isFolder) - Number(b.isFolder))
    .flatMap((entry) => mountOf(entry, holdOpen)),
  ...['--tmpfs', '/dev/shm'],
];

/** With `viewId`, they are for a start inside that view. */
export function bubblewrapArguments(layout: Layout, options: LaunchOptions, viewId?: string): string[] {
  const { cwd, network, infoFd, holdOpen, hasTerminal } = options;
  return [
    ...ISOLATION,
    ...(network ? [] : ['--unshare-net']),
    ...(hasTerminal ? ['--new-session'] : []),
    ...(infoFd === undefined ? [] : ['--json-status-fd', String(infoFd)]),
    ...(viewId ? copyOfView(layout, viewId, holdOpen) : fileSystem(layout, mounted(layout), holdOpen)),
    ...['--proc', '/proc', '--chdir', cwd],
  ];
}
