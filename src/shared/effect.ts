import type { Sensitivity } from './decision.ts';
import type { Gift } from './gifts.ts';
import type { Access, Only } from './permission.ts';
import type { Summary } from './messages/effects.ts';

interface Common {
  /** The canonical text: a quoted command, an absolute path, a host with its path, or a name. */
  resource: string;
  summary: Summary;
  sensitive?: Sensitivity;
  /** It could let the agent bypass Assent, so a person must allow it each time. */
  onceOnly?: boolean;
  /** Part of it is computed or could not be parsed, so `resource` does not say what will happen. */
  opaque?: boolean;
  /** An argument that may be a path or a host. It needs no permission, but a deny or a secret still stops it. */
  speculative?: boolean;
  /** The model asked for it in a comment, so the sandbox does not stand in for a person's answer. */
  isRequested?: boolean;
  /** The command that has this effect. */
  via?: RunEffect;
}

/**
 * - `free`: needs no permission (`cd`, a plain wrapper), though a rule may deny it.
 * - `reads`: changes nothing beyond the effects listed with it.
 * - `edits`: changes only the files listed with it.
 * - `task`: a project's build, test or lint task.
 * - `other`: anything else.
 */
export type Nature = 'free' | 'reads' | 'edits' | 'task' | 'other';

/** What a command does besides the files and hosts that its line names. */
export interface Reach {
  /** It needs the user's credentials, a daemon or another process, so it cannot run confined. */
  needsOutside?: boolean;
  /** It is not known to be a fixed tool: project code, inline code, a package runner or an unknown program. */
  runsProjectCode?: boolean;
  /** It sends data over the network, as `git push` does. */
  sends?: boolean;
  /** It reads from the network, as `git fetch` and `npm install` do. */
  downloads?: boolean;
  /** It writes to the disk, as `git commit` and `npm install` do. */
  writes?: boolean;
}

/** A group of commands that one answer can cover. A rule names it by the same `only` and words. */
export interface Action {
  only: Only;
  words: string[];
}

export interface RunEffect extends Common, Reach {
  permissionType: 'CommandLine';
  access?: undefined;
  nature: Nature;
  /** What an allow rule is a prefix of: assignments that matter, the program, then its arguments. */
  words: string[];
  /** How many leading words are known before the line runs. */
  literalWords: number;
  /** What a deny rule looks at. */
  loose: {
    program: string;
    /** The subcommands under their usual names, where the program is known to have them. */
    subcommands?: string[][];
    /** Every flag, under all of its spellings. */
    flags: string[];
    operands: string[];
    /** A computed word could turn out to be a flag, or an operand. */
    computedFlag: boolean;
    computedOperand: boolean;
  };
  /** What may be remembered of it besides its exact words, the suggestion first. */
  actions: Action[];
  /** Assignments that are left out of `words`, but that an exact rule or an action must have too, such as `DRY_RUN=1`. */
  modes?: string[];
  /** The words of a prefix tool, such as `rtk`, that stood before `words`. */
  prefixTool?: string[];
  /** Its target comes from the disk or its input, as a bare `git push` takes its branch, so its words do not say what it does. */
  hasImpliedTarget?: boolean;
  /** Where a `git push` goes, with the branch that the line leaves out filled in. */
  push?: { remote: string; refspecs: string[] };
  /** Asks git whether this destructive command would lose no work. */
  losesNothing?: () => Promise<boolean>;
  /** Asks git which files of the checkout it would replace. */
  rewrites?: () => Promise<{ paths: string[]; isComplete: boolean }>;
  /** It may give a branch, a tag or the index other contents, in a way that `rewrites` does not report. */
  movesRefs?: boolean;
  /** It runs outside the sandbox, and git could not tell which files it would replace. */
  hasUnknownRewrites?: boolean;
  /** Where it runs, if that is known. */
  cwd?: string;
  /** The request had a folder, and the line has left it for one that is not known. */
  hasLostFolder?: boolean;
  /** It is once-only just because it runs a script that the line feeds it, which the sandbox bounds like other inline code. */
  runsItsInput?: boolean;
  /** The whole line runs outside the sandbox because of this command. */
  takesLineOutside?: boolean;
  /** It is project code that would run outside the sandbox, which only an allow given for that covers. */
  leavesSandbox?: boolean;
}

/** How a program walks a folder. */
export interface Search {
  hidden: boolean;
  /** It reads only files whose name fits one of these. */
  names?: string[];
  /** It skips folders of these names. */
  skips?: string[];
  obeysGitignore?: boolean;
  followsLinks?: boolean;
  /** The paths that it finds are handed to another program as arguments. */
  becomesWords?: boolean;
}

export type FolderListing = (folder: string) => { name: string; kind: 'file' | 'folder' | 'link' }[];

export interface FileEffect extends Common {
  permissionType: 'FileAccess';
  access: Access;
  /** The path as it was named. `resource` has its symbolic links followed. */
  named: string;
  /** Present for a recursive effect. Says which paths beneath the folder it would reach. */
  tree?: {
    reaches: (path: string) => boolean;
    isUncertain?: boolean;
    /** What it would find in a folder. Absent where the disk cannot be seen. */
    list?: FolderListing;
    /** How it walks the folder, where that is on this machine's disk. */
    searches?: Search[];
    /** Whether a scan found that it reaches a rule's paths, by the JSON of the rule's pattern. */
    meets?: Map<string, 'yes' | 'maybe' | 'no'>;
    /** It may create files whose names the line does not give, as a recursive copy does. */
    mayAddFiles?: boolean;
  };
  namesOnly?: boolean;
  isFolder?: boolean;
  /** Its folder could not be fully checked for secrets. */
  isUnchecked?: boolean;
  /** The line does not name it, but a search of its folder would read it. */
  incidental?: boolean;
  /**
   * Asks git for the exact effects, which then replace this one. Until then this effect assumes the worst.
   * `key` tells two look-ups on one path apart.
   */
  lookUp?: { key: string; run: () => Promise<FileEffect[] | undefined> };
}

export interface Address {
  host: string;
  port?: number;
  path: string;
}

/** A connection that a confined command is making. What it carries cannot be seen, so it counts as a send. */
export interface Tunnel {
  /** It leads to a package registry that the person's own settings name. */
  toOwnRegistry: boolean;
}

export interface NetworkEffect extends Common, Address {
  permissionType: 'NetworkAccess';
  access: Access;
  /** The HTTP method of a send, where the line names one. */
  method?: string;
  /** The host is an address in an unusual spelling, or comes after a user name. */
  disguised?: boolean;
  /** The URL goes on past `path` with something computed. */
  openEnded?: boolean;
  /** How many path segments name the thing that is addressed, such as a repository. */
  scopeSegments?: number;
  tunnel?: Tunnel;
}

export interface NameEffect extends Common {
  permissionType: 'Function' | 'DataAccess';
  access?: Access;
  /** Only the name of the tool that was called. It needs no permission, but a deny or an ask of that name stops it. */
  implied?: boolean;
  /** The secret that allowing this gives to a confined command. */
  gives?: Gift;
}

export type Effect = RunEffect | FileEffect | NetworkEffect | NameEffect;

export const leavesSandbox = (effect: Effect) =>
  effect.permissionType === 'CommandLine' && effect.leavesSandbox === true;

export const isImplied = (effect: Effect) => effect.permissionType === 'Function' && effect.implied === true;

/** Where a file is, or where a command runs. */
export const placeOf = (effect: Effect) =>
  effect.permissionType === 'CommandLine'
    ? effect.cwd
    : effect.permissionType === 'FileAccess'
      ? effect.resource
      : undefined;

/** It goes ahead unless something objects to it. */
export const needsNoPermission = (effect: Effect) =>
  effect.speculative === true ||
  isImplied(effect) ||
  (effect.permissionType === 'CommandLine' && effect.nature === 'free');

export interface CommandPattern {
  permissionType: 'CommandLine';
  words: string[];
  only?: Only;
  modes?: string[];
  /** The allow named a folder, as `git -C` does, and holds only there. */
  cwd?: string;
  /** A `*` in the words stands for any text, across words too. */
  wildcards?: boolean;
}

export interface PathWildcards {
  permissionType: 'FileAccess';
  /** The folder before the first wildcard: as written and, for a deny, where its links lead. */
  folders: string[];
  /** The names beneath it, with `*`, `?` and `**`. */
  glob: string[];
}

export interface NamePattern {
  permissionType: 'Function' | 'DataAccess';
  name: string;
  /** The other names of the same tool. */
  aliases?: string[];
  wildcards?: boolean;
}

/** The parsed prefix of a rule or a remembered answer. */
export type Pattern =
  | CommandPattern
  /** `paths` has the path as written and, for a deny, where its links lead. */
  | { permissionType: 'FileAccess'; paths: string[] }
  | PathWildcards
  | ({ permissionType: 'NetworkAccess'; method?: string; hostOnly?: boolean } & Address)
  | NamePattern;

export type PathPattern = Extract<Pattern, { permissionType: 'FileAccess' }>;
