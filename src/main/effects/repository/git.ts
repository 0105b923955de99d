import { execFile } from 'node:child_process';

/** Where git is asked, and whose global settings it reads. */
export interface GitPlace {
  folder: string;
  home: string;
  /** Called when git gives no answer, as when it takes too long. An answer may also be a failure. */
  onNoAnswer?: () => void;
}

const TIME_LIMIT_MS = 3000;
const MOST_BYTES = 32 * 1024 * 1024;

/** These keep git from running a hook or a configured program, and from rewriting the index. */
const SETTINGS = [
  'core.fsmonitor=',
  'core.hooksPath=/dev/null',
  'log.showSignature=false',
  'log.diffMerges=separate',
  'diff.autoRefreshIndex=false',
  'diff.relative=false',
];

function environment(home: string): NodeJS.ProcessEnv {
  const { PATH, SystemRoot, XDG_CONFIG_HOME } = process.env;
  // A partial clone would otherwise fetch a missing object. An empty list of protocols stops older versions too.
  const offline = { GIT_NO_LAZY_FETCH: '1', GIT_ALLOW_PROTOCOL: '' };
  return { PATH, SystemRoot, XDG_CONFIG_HOME, HOME: home, LC_ALL: 'C', GIT_OPTIONAL_LOCKS: '0', ...offline };
}

/** The output of a read-only git command. Nothing if it fails or takes too long, and `outside` if there is no repository. */
export function runGit(
  { folder, home, onNoAnswer }: GitPlace,
  args: string[],
  { input = '', outside }: { input?: string; outside?: string } = {},
): Promise<string | undefined> {
  const argv = ['-C', folder, '--no-pager', ...SETTINGS.flatMap((setting) => ['-c', setting]), ...args];
  if (argv.some((word) => word.includes('\0'))) return Promise.resolve(undefined);
  // Windows would sign in to a share's host.
  if (/^[\\/]{2}/.test(folder)) return Promise.resolve(undefined);
  // Windows, or a PATH with `.` in it, looks for a program in the current folder, which may be a project.
  const cwd = process.env.SystemRoot ?? '/';
  const options = { cwd, env: environment(home), timeout: TIME_LIMIT_MS, maxBuffer: MOST_BYTES, windowsHide: true };
  return new Promise((resolve) => {
    const child = execFile('git', argv, options, (error, stdout, stderr) => {
      if (error && typeof error.code !== 'number') onNoAnswer?.();
      resolve(error ? (stderr.startsWith('fatal: not a git repository') ? outside : undefined) : stdout);
    });
    child.stdin?.on('error', () => undefined).end(input);
  });
}

/** The entries of a list that git prints with `-z`. A folder in no repository has none, unless one is needed. */
export async function listFromGit(
  place: GitPlace,
  args: string[],
  { needsRepository = false } = {},
): Promise<string[] | undefined> {
  return (await runGit(place, args, { outside: needsRepository ? undefined : '' }))
    ?.split('\0')
    .filter((entry) => entry !== '');
}

export interface Setting {
  scope: string;
  /** The file that it is in, possibly relative to the repository's top folder. */
  file: string;
  name: string;
  value: string;
}

/** Every setting that applies in the folder, with includes followed. */
export async function gitSettings(place: GitPlace): Promise<Setting[] | undefined> {
  const output = await runGit(place, ['config', '--list', '-z', '--includes', '--show-scope', '--show-origin']);
  const entries = output?.matchAll(/([^\0]*)\0([^\0]*)\0([^\0\n]*)\n?([^\0]*)\0/g);
  return entries
    ?.filter(([, scope]) => scope !== 'command')
    .map(([, scope = '', origin = '', name = '', value = '']) => ({
      scope,
      file: origin.replace(/^file:/, ''),
      name,
      value,
    }))
    .toArray();
}

/** The flags that switch off every configured filter, which git may run when it compares the working tree. */
export async function withoutFilters(place: GitPlace): Promise<string[] | undefined> {
  const filters = (await gitSettings(place))?.filter(({ name }) => name.startsWith('filter.'));
  // `-c` would end the name at its `=`.
  if (!filters || filters.some(({ name }) => name.includes('='))) return undefined;
  return filters.flatMap(({ name }) => ['-c', `${name}=`]);
}
