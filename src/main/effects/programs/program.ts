import type { Sensitivity } from '../../../shared/decision.ts';
import type { Nature } from '../../../shared/effect.ts';
import type { Summary } from '../../../shared/summaries.ts';
import type { Invocation } from './invocation.ts';

/** What a program does with an operand, or with a flag's value. */
export type Role =
  | 'text'
  /** It may be a path. */
  | 'guess'
  | 'read'
  /** Names, sizes or counts, but no contents. */
  | 'list'
  /** Reads a file, or everything in a folder. */
  | 'search'
  | 'write'
  | 'writeTree'
  | 'makeFolder'
  | 'delete'
  | 'deleteTree'
  | 'get'
  | 'send'
  /** The program works in this folder. */
  | 'chdir'
  /** A program, or settings that can name one. */
  | 'program'
  /** Something that changes what the rest means, in ways that are not followed. */
  | 'opaque';

export interface Traits {
  /** Left out, `other`. */
  nature?: Nature;
  does?: Summary;
  sensitive?: Sensitivity;
  onceOnly?: boolean;
  opaque?: boolean;
  /** The role of each operand; the last one goes for the rest. Left out, `guess`. */
  operands?: Role[];
  /** How many operands belong to the prefix that the dialog suggests. `exact` offers no prefix. */
  keep?: number | 'exact';
}

/** Lists of flags are separated by spaces, and one flag's spellings by `|`. */
export interface Spec extends Traits {
  /** Harmless flags without a value. A long one may still have `=value`. */
  switches?: string;
  /** Harmless flags with a value. */
  options?: string;
  /** Short flags whose value, if any, is written onto them, as in `-U3`. */
  attached?: string;
  /** Flags whose value has a role. */
  flags?: Record<string, Role>;
  /** Flags without a value that change what the program is. Later entries win. */
  with?: Record<string, Traits>;
  /** No flag that is missing here makes it write or run anything. */
  anyFlag?: boolean;
  /** Flags are whole words after one dash, as in Go. */
  singleDash?: boolean;
  /** Its arguments are not flags and operands; `refine` reads them. */
  ownSyntax?: boolean;
  /** Flags end at the first operand. */
  flagsFirst?: boolean;
  /** A first word such as `+nightly` picks a toolchain, and is no subcommand. */
  toolchainFirst?: boolean;
  /** It reads the folder that it runs in without naming it. */
  readsCwd?: Role;
  /** By name; names separated by `|` are one subcommand. */
  subcommands?: Record<string, Spec>;
  /** What goes for a subcommand that is not listed. Left out, an unknown command. */
  otherSubcommand?: Spec;
  /** For what a table cannot say. */
  refine?: (call: Invocation) => unknown;
  /** The same for the flags that come before a subcommand. */
  refineFirst?: (call: Invocation) => unknown;
}

export interface Program extends Spec {
  /** What makes it print its version, besides `--version`. */
  versionFlag?: string;
  /** Command lines, each with its effects in the notation of `test/support/effects.ts`. They run as tests. */
  examples: Record<string, string>;
}

/** By name; names separated by spaces share an entry. */
export type Family = Record<string, Program>;

export const LOOKS: Spec = { nature: 'reads', anyFlag: true, operands: ['text'] };
export const TASK: Spec = { nature: 'task' };
/** A prefix would cover whichever packages came after it. */
export const INSTALLS: Spec = { does: 'installs', keep: 'exact' };
export const PUBLISHES: Traits = { does: 'publishes', keep: 'exact' };
export const DESTROYS: Traits = { nature: 'other', does: 'destroys', sensitive: 'destroys_work' };
export const SHOWS_SECRETS: Traits = { nature: 'other', does: 'shows_secrets', sensitive: 'secret' };
export const CONFIGURES: Traits = { nature: 'other', does: 'configures', sensitive: 'gains_control' };
export const RUNS_A_PROGRAM: Traits = { nature: 'other', does: 'runs_other_program', sensitive: 'runs_program' };
export const OPENS_A_SHELL: Traits = { nature: 'other', does: 'opens_shell', onceOnly: true };
export const NOT_UNDERSTOOD: Traits = { nature: 'other', does: 'not_understood', opaque: true };
