import type { FlagSyntax } from './flags.ts';
import type { Invocation } from './invocation.ts';
import type { Role, Traits } from './traits.ts';

export { NOT_UNDERSTOOD, OPENS_A_SHELL, RUNS_A_PROGRAM, RUNS_ITS_INPUT, type Role, type Traits } from './traits.ts';

/** The table entry of a program or a subcommand. */
export interface Spec extends Traits, FlagSyntax {
  /** Unlisted flags are harmless too: the manual has none that reads a file, writes or runs anything. */
  anyFlag?: boolean;
  /** Its BSD version ends the flags at the first operand, so both readings are judged. */
  hasBsdVersion?: boolean;
  /** A first word such as `+nightly` picks a toolchain, and is no subcommand. */
  toolchainFirst?: boolean;
  /** It reads the folder that it runs in without naming it. */
  readsCwd?: Role;
  /** By name; names separated by `|` are one subcommand. */
  subcommands?: Record<string, Spec>;
  /** It accepts the beginning of a subcommand's name, and `runScript` for `run-script`. All of them must be listed. */
  abbreviatesSubcommands?: boolean;
  /** The entry for an unlisted subcommand. Without one, that is an unknown command. */
  otherSubcommand?: Spec;
  /** Code for what a table cannot express. */
  refine?: (call: Invocation) => unknown;
  /** Like `refine`, for the flags that come before a subcommand. */
  refineFirst?: (call: Invocation) => unknown;
}

export interface Program extends Spec {
  /** Runs after the entry of whichever subcommand applies. */
  refineLast?: (call: Invocation) => unknown;
  /** The flag that prints its version, besides `--version`. */
  versionFlag?: string;
  /** Command lines, each with its effects in the notation of `test/support/effects.ts`. They run as tests. */
  examples: Record<string, string>;
}

/** By name; names separated by spaces share an entry. */
export type Family = Record<string, Program>;

export const LOOKS: Spec = { nature: 'reads', anyFlag: true, operands: ['text'] };
export const TASK: Spec = { nature: 'task' };
/** Only the exact line is remembered, since a prefix would allow installing any further package. */
export const INSTALLS: Spec = { does: 'installs', keep: 'exact' };
export const PUBLISHES: Traits = { does: 'publishes', keep: 'exact' };
export const DESTROYS: Traits = { nature: 'other', does: 'destroys', sensitive: 'destroys_work' };
export const SHOWS_SECRETS: Traits = { nature: 'other', does: 'shows_secrets', sensitive: 'secret' };
export const CONFIGURES: Traits = { nature: 'other', does: 'configures', sensitive: 'gains_control' };

/** For a dangerous program that only looks when its whole line of arguments fits `shape`. */
export const looksOnlyWith = (shape: RegExp, otherwise: Traits): Spec => ({
  anyFlag: true,
  refine(call) {
    const isLiteral = call.args.every(({ text, computed, isGlob }) => !computed && !isGlob && /^\S+$/.test(text));
    const fits = isLiteral && !call.surroundings.stdin && shape.test(call.args.map(({ text }) => text).join(' '));
    call.set(fits ? { nature: 'reads', operands: ['text'] } : otherwise);
  },
});

/** Marks programs that run none of the project's code, unless an entry says otherwise. */
export const fixedTools = (family: Family): Family =>
  Object.fromEntries(Object.entries(family).map(([names, program]) => [names, { runsProjectCode: false, ...program }]));
