// The files that git's settings bring in from elsewhere: other settings files, and folders of hooks.
import { parentOf } from '../../shared/paths.ts';
import { realPath, type Machine } from './machine.ts';
import { anchoredPath, expandHome, joinPath } from './paths.ts';

type Files = Pick<Machine, 'home' | 'disk'>;

export interface GitIncludes {
  settings: string[];
  /** As they are written, since a relative one is taken from each repository's top folder. */
  hooks: string[];
}

const MOST_FILES = 50;
const SECTION = /^\s*\[([\w-]+)(?:[^"\]]|"(?:[^"\\]|\\.)*")*\]/;
const SETTING = /^\s*([\w-]+)\s*=((?:[^"#;\\]|\\.|"(?:[^"\\]|\\.)*")*)/;
const INCLUDES = ['include.path', 'includeif.path'];
const HOOKS = ['core.hookspath', 'core.fsmonitor', 'init.templatedir'];

/** Each setting as `section.name` in lower case, without its subsection, and its value. */
export function* settingsIn(text: string): Generator<[key: string, value: string]> {
  let section = '';
  for (const line of text.replace(/\\\r?\n/g, '').split('\n')) {
    const [header = '', name = section] = SECTION.exec(line) ?? [];
    section = name;
    const [, key, value = ''] = SETTING.exec(line.slice(header.length)) ?? [];
    if (key) yield [`${section}.${key}`.toLowerCase(), value.trim().replace(/\\(.)|"/g, '$1')];
  }
}

/** What `files` name, and what those name in turn. An `includeIf` counts whether or not its condition holds. */
export function gitIncludes(files: string[], { home, disk }: Files): GitIncludes {
  const found: GitIncludes = { settings: [], hooks: [] };
  const queue = new Set(files);
  for (const file of queue) {
    for (const [key, value] of settingsIn(disk.text(realPath(file, disk)))) {
      if (value === '' || /^(true|false)$/.test(value)) continue;
      if (HOOKS.includes(key)) found.hooks.push(expandHome(value, home));
      const included = INCLUDES.includes(key) && anchoredPath(expandHome(value, home), parentOf(file));
      if (included) found.settings.push(included);
      if (included && queue.size < MOST_FILES) queue.add(included);
    }
  }
  return found;
}

/** Where a checkout keeps its `.git`, and the folder that it shares with the repository's other worktrees. */
export function gitFolders(checkout: string, disk: Machine['disk']): { own: string; shared: string } {
  const follow = (path: string | undefined, from: string) => {
    const anchored = path && anchoredPath(path.trim(), from);
    return anchored ? realPath(anchored, disk) : undefined;
  };
  const dotGit = realPath(joinPath(checkout, '.git'), disk);
  const own =
    follow(disk.kind(dotGit) === 'file' ? /^gitdir:(.*)/.exec(disk.text(dotGit))?.[1] : '', checkout) ?? dotGit;
  return { own, shared: follow(disk.text(joinPath(own, 'commondir')), own) ?? own };
}
