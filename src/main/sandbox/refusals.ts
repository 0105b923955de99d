// The kernel does not report what a mount refused. So the paths that a line names, and the errors in its output, are
// checked against its layout.
import { msg, type Message } from '../../shared/messages/index.ts';
import { isWithin } from '../../shared/paths.ts';
import type { Access } from '../../shared/permission.ts';
import { realPath, type Disk } from '../effects/machine.ts';
import { absolutePath, expandHome } from '../effects/paths.ts';
import { EMPTY_FOLDER, type Layout } from './layout.ts';
import { RANK, type PathAccess } from './profile.ts';

export interface Refusal {
  /** A path, a host, or `$NAME` for a variable. */
  path: string;
  isHost?: boolean;
  access: Access;
  message: Message;
}

export interface Outcome {
  command: string;
  output: string;
  status: number;
  cwd: string;
  home: string;
  withheld: readonly string[];
  named: readonly PathAccess[];
}

const CANNOT_WRITE = /read-only file ?system|EROFS|resource busy|EBUSY/i;
const NOT_PERMITTED =
  /permission denied|EACCES|not permitted|EPERM|is a directory|EISDIR|unsupported file type|only add regular files/i;
const NOT_THERE = /no such file|ENOENT|not found|cannot find|directory nonexistent/i;
const WRITING = /\b(creat|writ|touch|mkdir|remov|unlink|renam|mov|lock)/i;
const PATH = /['"`‘]([^'"`’\n]{1,1000})['"`’]|([^\s'"`‘’:,()[\]]+)/g;
/** What curl, git, Node and Java print about a name that they cannot resolve. */
const UNRESOLVED = /\b(?:Could not resolve host:|EAI_AGAIN|ENOTFOUND|UnknownHostException:) (\w[\w.-]{0,252})/g;
const MOST_LINES = 200;
const MOST_REFUSALS = 10;

/** In the C locale, GNU programs print `é` as `'$'\303\251''` or as `\303\251`. */
const withOctalsDecoded = (text: string) =>
  text.replace(/(?:'\$')?((?:\\[23][0-7]{2})+)(?:'')?/g, (_, octals: string) =>
    Buffer.from((octals.match(/\d+/g) ?? []).map((octal) => parseInt(octal, 8))).toString(),
  );

const SPACE_MARK = '\uE000';

/** Many programs print a path without quotes, so the spaces in the layout's own paths must not end a word. */
const withSpacesMarked = (text: string, { entries }: Layout) =>
  entries.reduceRight(
    (marked, { path }) => (path.includes(' ') ? marked.split(path).join(path.replaceAll(' ', SPACE_MARK)) : marked),
    text,
  );

function refusedAccess(path: string, line: string, layout: Layout, disk: Disk): Access | undefined {
  const entry = layout.entryFor(path);
  if (entry?.access === 'write') {
    const isPinned = /busy/i.test(line) && layout.entries.some((each) => isWithin(each.path, path));
    return isPinned ? 'write' : undefined;
  }
  if (/^\/(proc|dev)\//.test(path)) return undefined;
  const isWriting = CANNOT_WRITE.test(line) || WRITING.test(line);
  if (entry?.source === EMPTY_FOLDER) return isWriting || NOT_PERMITTED.test(line) ? 'write' : undefined;
  if (entry?.access === 'read') return CANNOT_WRITE.test(line) ? 'write' : undefined;
  if (isWriting) return 'write';
  return disk.kind(path) ? 'read' : NOT_PERMITTED.test(line) ? 'write' : undefined;
}

function isRefused({ path, access }: PathAccess, layout: Layout, disk: Disk): boolean {
  if (/^\/(proc|dev)(\/|$)/.test(path) || (access === 'read' && !disk.kind(path))) return false;
  return RANK[layout.entryFor(path)?.access ?? 'none'] < RANK[access];
}

const refusalOf = ({ path, access }: PathAccess): Refusal => ({
  path,
  access,
  message: msg(access === 'read' ? 'sandbox.refusedRead' : 'sandbox.refusedWrite', { path }),
});

export function refusalsIn(
  { command, output, status, cwd, home, withheld, named }: Outcome,
  layout: Layout,
  disk: Disk,
) {
  const refusals = new Map<string, Refusal>();
  for (const each of named) if (isRefused(each, layout, disk)) refusals.set(each.path, refusalOf(each));
  const lines = withSpacesMarked(withOctalsDecoded(output), layout)
    .split('\n')
    .filter((line) => [CANNOT_WRITE, NOT_PERMITTED, NOT_THERE].some((error) => error.test(line)));
  for (const line of lines.slice(-MOST_LINES)) {
    // A program's name often stands before the first colon, and a stack trace names its files.
    for (const [, quoted, bare = ''] of line
      .slice(0, 2000)
      .replace(/^\S+: (?=.*: )/, '')
      .matchAll(PATH)) {
      const word = (quoted ?? bare).replaceAll(SPACE_MARK, ' ');
      const absolute = word.includes('\0') ? undefined : absolutePath(expandHome(word, home), cwd);
      const path = absolute && realPath(absolute, disk);
      if (!path || (!/[/.]\w/.test(word) && !disk.kind(path))) continue;
      const access = refusedAccess(path, line, layout, disk);
      if (access) refusals.set(path, refusalOf({ path, access }));
    }
  }
  const words = new Set((status === 0 ? command : `${command}\n${output}`).match(/\w+/g));
  for (const name of withheld.filter((each) => words.has(each)))
    refusals.set(name, { path: `$${name}`, access: 'read', message: msg('sandbox.withheld', { name }) });
  return [...refusals.values()].slice(0, MOST_REFUSALS);
}

/** A command with no network reaches nothing of Assent's, so only its output names the hosts that it tried. */
export function unreachedHosts(output: string): Refusal[] {
  const hosts = new Set(Array.from(output.matchAll(UNRESOLVED), ([, host = '']) => host));
  return [...hosts]
    .slice(0, MOST_REFUSALS)
    .map((host) => ({ path: host, isHost: true, access: 'write', message: msg('sandbox.refusedHost', { host }) }));
}
