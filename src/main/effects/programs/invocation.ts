import type { Effect, FileEffect, RunEffect } from '../../../shared/effect.ts';
import { LIMITS } from '../../../shared/limits.ts';
import { flatMap } from '../../../shared/lists.ts';
import type { Shell } from '../../../shared/permission.ts';
import { computed, isBareToken, literal, TOKEN, type Argument } from '../argument.ts';
import { fileEffects } from '../files.ts';
import type { Use } from '../use.ts';
import { anchoredAt } from '../folders.ts';
import { realPath } from '../machine.ts';
import { networkEffects, unknownHost, type Contact } from '../network.ts';
import { expandHome } from '../paths.ts';
import type { Place } from '../place.ts';
import { areCacheNames, withBuildOutputLookUp } from '../repository/build-output.ts';
import { usedFileEffects } from '../repository/printed-effects.ts';
import type { Search } from '../search/search.ts';
import type { Line } from '../shell/line.ts';
import type { Assignment } from '../shell/variables.ts';
import type { Flag } from './flags.ts';
import { NOT_UNDERSTOOD, RUNS_A_PROGRAM, type Role, type Traits } from './traits.ts';

export interface Surroundings {
  cwd: string | undefined;
  assignments: Assignment[];
  stdin?: Argument;
  variables?: ReadonlyMap<string, Argument>;
}

type Invoke = (line: Line, argv: Argument[], surroundings: Surroundings) => Invocation;

const EVERYTHING: Search = { hidden: true };

const USES: Partial<Record<Role, Use>> = {
  read: { access: 'read' },
  list: { access: 'read', namesOnly: true },
  search: { access: 'read', search: EVERYTHING },
  searchLinks: { access: 'read', search: { ...EVERYTHING, followsLinks: true } },
  write: { access: 'write' },
  writeTree: { access: 'write', search: EVERYTHING },
  makeFolder: { access: 'write', makesFolder: true },
  delete: { access: 'write', deletes: true },
  deleteTree: { access: 'write', deletes: true, search: EVERYTHING },
};

/** One run of a program. Its table entry adds traits and effects to it. */
export class Invocation {
  readonly line: Line;
  readonly effect: RunEffect;
  readonly surroundings: Surroundings;
  /** Walks a command that this one runs. */
  readonly run: (argv: Argument[], surroundings?: Partial<Surroundings>) => Invocation;
  traits: Traits = {};
  /** Every set of traits that applied, starting with the entries of the program and its subcommands. */
  readonly history: Traits[] = [];
  flags: Flag[] = [];
  operands: Argument[] = [];
  afterDashes: Argument[] = [];
  /** The usual name of each subcommand, the outermost first. */
  subcommands: string[] = [];
  /** The innermost subcommand. */
  subcommand?: Argument;
  /** The words after the program and its subcommands, as they came. */
  args: Argument[] = [];
  cwd: string | undefined;
  prints?: Argument;
  /** The last command that this one ran. */
  inner?: Invocation;
  readonly #invoke: Invoke;

  constructor(line: Line, effect: RunEffect, surroundings: Surroundings, invoke: Invoke) {
    this.#invoke = invoke;
    this.line = line;
    this.effect = effect;
    this.surroundings = surroundings;
    this.cwd = surroundings.cwd;
    this.run = (argv, changes) =>
      (this.inner = line.nested(() => invoke(line, argv, { ...surroundings, cwd: this.cwd, ...changes })));
  }

  /** The same run, as another implementation of the program would read its words. */
  withArguments(flags: Flag[], operands: Argument[]): Invocation {
    const other = new Invocation(this.line, this.effect, this.surroundings, this.#invoke);
    return Object.assign(other, { args: this.args, flags, operands });
  }

  get place(): Place {
    return { ...this.line.place, cwd: this.cwd };
  }

  get hasUnlistedFlag(): boolean {
    return this.flags.some(({ isUnknown }) => isUnknown);
  }

  has(...spellings: string[]): boolean {
    return this.flags.some((flag) => flag.spellings.some((spelling) => spellings.includes(spelling)));
  }

  values(...spellings: string[]): Argument[] {
    return flatMap(this.flags, ({ value, spellings: own }) =>
      value && own.some((spelling) => spellings.includes(spelling)) ? value : [],
    );
  }

  /** Merges traits. A dangerous command keeps its nature and summary when harmless traits follow. */
  set(traits: Traits) {
    this.history.push(traits);
    const { sensitive, onceOnly, opaque, nature, does } = this.traits;
    const isDangerous = sensitive ?? onceOnly ?? opaque;
    const staysDangerous = isDangerous && !(traits.sensitive ?? traits.onceOnly ?? traits.opaque);
    this.traits = { ...this.traits, ...traits, ...(staysDangerous && { nature, does }) };
  }

  /** Where a folder argument leads, if that is known. */
  folderAt({ text, computed, isGlob }: Argument): string | undefined {
    const { home, disk } = this.place.machine;
    const anchored = computed || isGlob ? undefined : anchoredAt(expandHome(text, home), this.place);
    return anchored && realPath(anchored, disk);
  }

  add(effects: Effect[], changes?: Partial<Pick<Effect, 'speculative'>>) {
    for (const effect of effects) {
      const mayFollowNewLink =
        this.line.hasLinked && effect.permissionType === 'FileAccess' && !effect.namesOnly && !changes?.speculative;
      this.line.effects.push({ ...effect, ...changes, ...(mayFollowNewLink && { opaque: true }), via: this.effect });
      if (effect.sensitive === 'destroys_work' && effect.permissionType === 'FileAccess' && !effect.lookUp)
        this.set({ sensitive: 'destroys_work', does: 'destroys' });
    }
  }

  use(argument: Argument, use: Use) {
    if (argument.text === '-' || argument.text === '') return;
    // No name on Windows holds a wildcard, so one that the shell has left alone is for the program to expand.
    if (this.line.place.dialect && this.line.place.dialect !== 'wsl' && !argument.isGlob)
      use = { ...use, expandsWildcards: true };
    // An earlier write on this line may have changed what is ignored.
    const hasWritten = use.search?.obeysGitignore && this.line.effects.some((effect) => effect.access === 'write');
    const search = use.search && hasWritten ? { ...use.search, obeysGitignore: false } : use.search;
    this.add(use.deletes ? this.#deletions(argument, use) : usedFileEffects(argument, { ...use, search }, this.place));
  }

  #deletions(argument: Argument, use: Use): FileEffect[] {
    const { place, line } = this;
    const origin = argument.computed?.origin;
    // The disk does not show a link or a folder that the line has moved.
    if (line.hasLinked || line.hasMovedFolder) return fileEffects(argument, use, place);
    const isFound =
      origin?.kind === 'paths' && origin.areWhole && !origin.search.followsLinks && origin.cwd === this.cwd;
    const names = isFound ? origin.search.names : undefined;
    if (!isFound || !areCacheNames(names))
      return fileEffects(argument, use, place).map((effect) => withBuildOutputLookUp(effect, place));
    return origin.roots
      .flatMap((root) => fileEffects(root, { ...use, search: origin.search, isUncertain: true }, place))
      .map((effect) => withBuildOutputLookUp(effect, place, names));
  }

  contact(argument: Argument, contact: Contact) {
    this.add(networkEffects(argument, contact, this.place) ?? [unknownHost(argument.text)]);
  }

  /** Whether an earlier command on the line may have changed the disk. */
  get followsWrite(): boolean {
    return this.line.effects.some((effect) =>
      effect.permissionType === 'CommandLine' ? effect.writes : effect.access === 'write' && effect.via !== this.effect,
    );
  }

  /** A word that may be a path or a URL. If the program may write, so may this. */
  guess(argument: Argument) {
    const { text, computed } = argument;
    if (computed || text === '' || text.length > LIMITS.pathLength || text.includes('\n')) return;
    if (text.includes('://'))
      return this.add(networkEffects(argument, { access: 'read' }, this.place) ?? [], { speculative: true });
    const path = { ...argument, text: text.replace(/^(\w+=)?@?/, '') };
    const isReader = this.traits.nature === 'reads' || this.traits.does === 'stages' || this.traits.does === 'commits';
    const reads = fileEffects(path, { access: 'read' }, this.place);
    const writes = isReader
      ? []
      : fileEffects(path, { access: 'write' }, this.place).filter(({ onceOnly }) => onceOnly);
    this.add(
      [...reads, ...writes].filter(({ opaque }) => !opaque),
      { speculative: true },
    );
  }

  /** A word that may be a path that is written to. It matters only if the path is denied or sensitive. */
  guessWrite(argument: Argument) {
    const writes = fileEffects(argument, { access: 'write' }, this.place).filter(({ opaque }) => !opaque);
    this.add(writes, { speculative: true });
  }

  touch(role: Role, argument: Argument) {
    const use = USES[role];
    if (use) this.use(argument, use);
    else if (role === 'guess') this.guess(argument);
    else if (role === 'get' || role === 'send') this.contact(argument, { access: role === 'get' ? 'read' : 'write' });
    else if (role === 'program') this.set(RUNS_A_PROGRAM);
    else if (role === 'opaque') this.set(NOT_UNDERSTOOD);
  }

  /** Walks a script that this command hands to a shell. */
  shell(script: Argument, kind: Shell = 'posix') {
    if (script.computed ?? script.isGlob) this.set(NOT_UNDERSTOOD);
    const { line } = this;
    const isFromWindows = line.place.dialect === 'native' && kind === 'posix';
    // Only what the line has exported reaches the new shell, so none of its values can be relied on.
    const names = [
      ...(this.surroundings.variables?.keys() ?? []),
      ...this.surroundings.assignments.map(({ name }) => name),
      // Started by a Windows program, `bash` may be Git's or WSL's, which has none of Windows's folders.
      ...(isFromWindows ? ['HOME', 'TEMP', 'TMP', 'USERPROFILE', 'APPDATA', 'LOCALAPPDATA'] : []),
    ];
    const variables = new Map(
      names.map((name) => [
        name,
        { ...computed(`$${name}`), isSecret: this.surroundings.variables?.get(name)?.isSecret },
      ]),
    );
    if (kind === 'powershell')
      return line.nested(() => line.walker.powerShell(script.text, { cwds: [this.cwd], variables }));
    line.inPlace(isFromWindows ? { ...line.place, dialect: 'git-bash' } : line.place, () =>
      line.nested(() => line.walker.script(script.text, { cwds: [this.cwd], variables }, this.surroundings.stdin)),
    );
  }

  /** It prints the paths that a search of these folders finds. */
  printsPaths(roots: Argument[], search: Search, areTracked?: boolean) {
    const origin = {
      kind: 'paths',
      roots: roots.length > 0 ? roots : [literal('.')],
      cwd: this.cwd,
      search,
      areTracked,
    } as const;
    this.prints = { text: '…', computed: { lead: '', origin } };
  }

  /** It prints a hash, a number or a name, unless it has an argument that it might echo. */
  printsToken(token = TOKEN) {
    const isPlain = (word: Argument) =>
      word.computed ? isBareToken(word) : !word.isGlob && !/[\s[$`]|(^|[/=])\.|\.$|(^|=)\//.test(word.text);
    if (this.args.every(isPlain) && this.afterDashes.length === 0) this.prints = token;
  }
}
