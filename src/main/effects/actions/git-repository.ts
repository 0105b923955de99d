import { gitFolders, gitIncludes } from '../git-includes.ts';
import { realPath, repositoryAround, type Disk, type Machine } from '../machine.ts';

const SYSTEM_CONFIGS = ['/etc/gitconfig', '/usr/local/etc/gitconfig', '/opt/homebrew/etc/gitconfig'];
const CONFIG_LINE = /^\s*(?:\[([\w.-]+)(?:\s+"(.*?)")?\])?\s*(?:([\w-]+)\s*(?:=\s*([^#;]*))?)?/;

type Setting = [key: string, value: string];

function settingsIn(text: string): Setting[] {
  let section = '';
  return text.split('\n').flatMap((line): Setting[] => {
    const [, name, subsection, key, value = 'true'] = CONFIG_LINE.exec(line) ?? [];
    if (name) section = [name.toLowerCase(), subsection].filter(Boolean).join('.');
    return key ? [[`${section}.${key.toLowerCase()}`, value.trim().replaceAll('"', '')]] : [];
  });
}

/** What a repository's files say about where a push goes. Outside a repository every answer is empty. */
export class GitRepository {
  readonly #disk: Disk;
  readonly #own?: string;
  readonly #shared?: string;
  readonly #settings: Setting[];

  constructor(cwd: string | undefined, machine: Machine) {
    const { disk, home } = machine;
    const root = cwd && repositoryAround(cwd, disk);
    this.#disk = disk;
    const folders = root ? gitFolders(root, disk) : undefined;
    this.#own = folders?.own;
    this.#shared = folders?.shared;
    const local = this.#own ? [`${this.#shared}/config`, `${this.#own}/config.worktree`] : [];
    const files = [...SYSTEM_CONFIGS, `${home}/.config/git/config`, `${home}/.gitconfig`, ...local];
    this.#settings = files
      .flatMap((file) => [file, ...gitIncludes([file], machine).settings])
      .flatMap((file) => settingsIn(disk.text(realPath(file, disk))));
  }

  /** Every value that any file gives, the one in force last. */
  values(key: string): string[] {
    return this.#settings.flatMap(([name, value]) => (name === key ? value : []));
  }

  currentBranch(): string | undefined {
    // A repository that stores its refs in a reftable has `.invalid` here.
    return /^ref: refs\/heads\/([^.\s]\S*)/.exec(this.#text(this.#own, 'HEAD'))?.[1];
  }

  defaultBranchOf(remote: string): string | undefined {
    const head = this.#text(this.#shared, `refs/remotes/${remote}/HEAD`).trim();
    const start = `ref: refs/remotes/${remote}/`;
    return head.startsWith(start) ? head.slice(start.length) : undefined;
  }

  hasTag(name: string): boolean {
    const ref = `refs/tags/${name}`;
    return this.#text(this.#shared, ref) !== '' || this.#text(this.#shared, 'packed-refs').includes(` ${ref}\n`);
  }

  #text(folder: string | undefined, name: string): string {
    return folder ? this.#disk.text(`${folder}/${name}`) : '';
  }
}
