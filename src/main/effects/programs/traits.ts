import type { Sensitivity } from '../../../shared/decision.ts';
import type { Nature, Reach, RunEffect } from '../../../shared/effect.ts';
import type { Summary } from '../../../shared/messages/effects.ts';
import type { Argument } from '../argument.ts';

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
  /** The same, and it follows the links that it finds. */
  | 'searchLinks'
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

export interface Traits extends Reach {
  /** It is the client of a remote service: it needs the outside and downloads, and it sends unless it only reads. */
  callsService?: boolean;
  /** Left out, `other`. */
  nature?: Nature;
  does?: Summary;
  sensitive?: Sensitivity;
  onceOnly?: boolean;
  opaque?: boolean;
  /** The role of each operand; the last one goes for the rest. Left out, `guess`. */
  operands?: Role[];
  /**
   * How many operands belong to the action that may be remembered; `exact` offers only the whole line. `0` says that the
   * action ends at the subcommand. Left out, that is assumed only of reads, tasks, edits and local work with git.
   */
  keep?: number | 'exact';
  /** Further words of the action that are not on the line as such, like the names of GraphQL mutations. */
  actionWords?: string[];
  /** The command that a runner runs, and the word that it starts at. */
  delegatesTo?: { firstWord: Argument; effect: RunEffect };
}

export const RUNS_A_PROGRAM: Traits = { nature: 'other', does: 'runs_other_program', sensitive: 'runs_program' };
export const OPENS_A_SHELL: Traits = { nature: 'other', does: 'opens_shell', onceOnly: true };
/** An interpreter whose input is a here-document, or text that the line spells out. */
export const RUNS_ITS_INPUT: Traits = { ...OPENS_A_SHELL };
export const NOT_UNDERSTOOD: Traits = { nature: 'other', does: 'not_understood', opaque: true };
