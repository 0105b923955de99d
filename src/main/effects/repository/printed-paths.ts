// Which of a repository's files a git command would print, found by asking git for their names only.
import { listFromGit, runGit, withoutFilters, type GitPlace } from './git.ts';

export interface ContentsQuery {
  /**
   * - `command`: the files that `command` lists when it is asked for names only.
   * - `objects`: none, unless an operand turns out to be a file's own hash.
   * - `tracked`: those in the index, and in the history too if an operand is a revision.
   * - `ignored`: those in the index that an ignore file matches.
   * - `history`: every file that is or ever was in the repository.
   */
  of: 'command' | 'objects' | 'tracked' | 'ignored' | 'history';
  /** The subcommand, and the flags that choose its commits. */
  command: string[];
  /** The operands before `--`, which may be revisions or paths. */
  operands: string[];
  /** The operands after `--`. */
  paths: string[];
  /** An earlier command on the line may stage any changed or untracked file. */
  withUncommitted?: boolean;
}

const NAMES_ONLY = ['--name-only', '-z', '--no-renames', '--no-ext-diff', '--no-textconv', '--ignore-submodules=all'];
const NO_MESSAGES = ['--format=', '--no-notes'];
const EMPTY_TREES = /^(4b825dc|6ef19b4)/;

const union = (lists: (string[] | undefined)[]) =>
  lists.includes(undefined) ? undefined : lists.flatMap((list) => list ?? []);

const tracked = (place: GitPlace, paths: string[], flags = ['--cached']) =>
  listFromGit(place, ['ls-files', '-z', '--full-name', ...flags, '--', ...(paths.length > 0 ? paths : [':/'])]);

async function everInHistory(place: GitPlace, paths: string[], revisions: string[]) {
  const log = ['log', '--all', '--reflog', '--full-history', '--root', '-m', ...NAMES_ONLY, ...NO_MESSAGES];
  return union(await Promise.all([listFromGit(place, [...log, ...revisions, '--', ...paths]), tracked(place, paths)]));
}

/** The names of objects in an operand such as `^a`, `a...b` or `a:path`. */
const objectNames = (operand: string) =>
  [operand, ...(operand.split(':')[0] ?? '').replace(/\^[!@-]\d*$/, '').split(/\.{2,3}/)].map((name) =>
    name.replace(/^\^/, ''),
  );

/** The hash and type of each name that is an object. */
async function objectsNamed(place: GitPlace, operands: string[]) {
  const names = [...new Set(operands.flatMap(objectNames))].filter((name) => name !== '');
  if (names.some((name) => /[\r\n]/.test(name))) return undefined;
  // `^{}` follows a tag to its object. After a colon it would be part of the path.
  const input = names.map((name) => (name.includes(':') ? `${name}\n` : `${name}^{}\n`)).join('');
  const output = names.length > 0 ? await runGit(place, ['cat-file', '--batch-check'], { input, outside: '' }) : '';
  return output?.split('\n').flatMap((line, index) => {
    const [, hash, type] = /^([\da-f]+) (commit|tree|blob|tag) \d+$/.exec(line) ?? [];
    return hash && type ? { name: names[index] ?? '', hash, type } : [];
  });
}

async function listedByCommand(
  place: GitPlace,
  { command, paths }: Pick<ContentsQuery, 'command' | 'paths'>,
  operands: string[],
) {
  const [subcommand = ''] = command;
  const filters = /^diff(-index|-files)?$/.test(subcommand) ? await withoutFilters(place) : [];
  const messages = /^(log|show|whatchanged)$/.test(subcommand) ? NO_MESSAGES : [];
  const rest = paths.length > 0 ? ['--', ...paths] : [];
  return filters && listFromGit(place, [...filters, ...command, ...NAMES_ONLY, ...messages, ...operands, ...rest]);
}

async function uncommitted(place: GitPlace) {
  const changed = listedByCommand(place, { command: ['diff', 'HEAD'], paths: [] }, []);
  const untracked = tracked(place, [], ['--others', '--exclude-standard']);
  return union([(await changed) ?? (await tracked(place, [])), await untracked]);
}

async function committedPaths(place: GitPlace, query: ContentsQuery): Promise<string[] | undefined> {
  const objects = await objectsNamed(place, query.operands);
  if (!objects) return undefined;
  const isByPath = ({ name }: { name: string }) => name.includes(':');
  const files = objects.filter(({ type, hash }) => type !== 'commit' && !EMPTY_TREES.test(hash));
  // A file or a folder that is named by its hash could be any, and need not be in any commit.
  if (!files.every(isByPath)) return undefined;
  const commits = objects.flatMap(({ type, hash }) => (type === 'commit' ? hash : []));
  const history = () => everInHistory(place, query.paths, commits);

  if (query.of === 'objects') return [];
  if (query.of === 'ignored') return tracked(place, query.paths, ['--cached', '--ignored', '--exclude-standard']);
  if (query.of === 'history') return history();
  if (query.of === 'tracked') {
    const paths = [...query.operands, ...query.paths];
    return objects.length > 0 ? history() : tracked(place, paths.length > 0 ? paths : ['.']);
  }
  // `revision:path` is judged as that path. Two such folders would be compared under shortened names.
  if (query.command[0] !== 'show' && files.some(({ type }) => type === 'tree')) return history();
  const operands = query.operands.filter((operand) => !files.some(({ name }) => name === operand));
  if (operands.length === 0 && files.length > 0) return [];
  return (await listedByCommand(place, query, operands)) ?? history();
}

/** The paths from the repository's top folder. Nothing if git cannot tell. */
export async function printedPaths(place: GitPlace, query: ContentsQuery): Promise<string[] | undefined> {
  const pending = query.withUncommitted ? uncommitted(place) : [];
  const paths = union(await Promise.all([committedPaths(place, query), pending]));
  // git puts a line break between a commit's header and its first name.
  return paths && [...new Set(paths.map((path) => path.replace(/^\n+/, '')))];
}

/** Every line that a file has held in a commit or holds in the index. Nothing if git cannot tell. */
export async function everyLineOf(place: GitPlace, path: string): Promise<string | undefined> {
  const patch = ['-p', '--text', '--no-color', '--no-renames', '--no-ext-diff', '--no-textconv'];
  const file = ['--', `:(top,literal)${path}`];
  const filters = await withoutFilters(place);
  const [committed, staged] = await Promise.all([
    runGit(place, ['log', '--all', '--reflog', '--full-history', '--root', '-m', ...patch, ...NO_MESSAGES, ...file]),
    filters && runGit(place, [...filters, 'diff', '--cached', ...patch, ...file]),
  ]);
  if (committed === undefined || staged === undefined) return undefined;
  return (committed + staged).replace(/^(diff|index|@@|---|\+\+\+) .*|^[-+ ]/gm, '');
}
