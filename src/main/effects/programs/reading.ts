import { baseName } from '../../../shared/paths.ts';
import type { Argument } from '../argument.ts';
import { fileEffects } from '../files.ts';
import { globMatches } from '../globs.ts';
import { parseFlags, type Flag } from './flags.ts';
import type { Invocation } from './invocation.ts';
import { NOT_UNDERSTOOD, type Spec } from './program.ts';

const NO_EFFECT_FLAGS = ['--no-pager', '--no-optional-locks'];

export interface Reading {
  spec: Spec;
  subcommands: string[][];
  /** The last word that names the command: the program, or its innermost subcommand. */
  head: Argument;
  /** Flags that say only where or how quietly it runs, and so are no part of a rule's prefix. */
  dropped: Set<Argument>;
  /** Its innermost subcommand is in no table. */
  isUnlisted?: boolean;
  hasUnknownFlag: boolean;
  computedFlag: boolean;
}

/** Whether a glob with nothing before its wildcard matches a file that is named like a flag. */
function globsAFlag({ text, isGlob }: Argument, call: Invocation): boolean {
  if (!isGlob || !/^[*?]/.test(text) || !call.cwd) return false;
  const matches = globMatches({ folder: call.cwd, names: text.split('/').slice(0, 1) }, call.place.machine.disk);
  return matches?.some((path) => baseName(path).startsWith('-')) ?? true;
}

/** Whether a path that another command lists is named like a flag. */
const listsAFlag = (operand: Argument, call: Invocation) =>
  operand.computed?.origin.kind === 'paths' &&
  fileEffects(operand, { access: 'read' }, call.place).some(({ summary }) => summary === 'computed_path');

type Subcommand = [names: string[], spec: Spec];

const subcommandTables = new WeakMap<Spec, Map<string, Subcommand>>();

/** Spaces separate subcommands that merely share an entry; bars separate the names of one. */
function subcommandsByName(parent: Spec): Map<string, Subcommand> {
  let table = subcommandTables.get(parent);
  if (table) return table;
  subcommandTables.set(parent, (table = new Map<string, Subcommand>()));
  for (const [key, spec] of Object.entries(parent.subcommands ?? {})) {
    for (const subcommand of key.split(' ').map((names): Subcommand => [names.split('|'), spec]))
      for (const name of subcommand[0]) if (!table.has(name)) table.set(name, subcommand);
  }
  return table;
}

function findSubcommand(spec: Spec, { text }: Argument): Subcommand | undefined {
  const name = spec.abbreviatesSubcommands ? text.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`) : text;
  const table = subcommandsByName(spec);
  const exact = table.get(name);
  if (exact ?? !spec.abbreviatesSubcommands) return exact;
  const [only, other] = [...new Set(table.values())].filter(([names]) => names.some((each) => each.startsWith(name)));
  return other ? undefined : only;
}

const isLeftOutOfPrefix = ({ role, source, spellings }: Flag) =>
  spellings.some((spelling) => source[0]?.text.startsWith(spelling)) &&
  (role === 'chdir' || NO_EFFECT_FLAGS.includes(spellings[0] ?? ''));

/** Reads flags and subcommands down to the entry that applies, and leaves the flags and operands in `call`. */
export function readArguments(call: Invocation, program: Argument, args: Argument[], top: Spec): Reading {
  const reading: Reading = {
    spec: top,
    subcommands: [],
    head: program,
    dropped: new Set(),
    hasUnknownFlag: false,
    computedFlag: false,
  };
  if (top.toolchainFirst && /^\+[\w.-]+$/.test(args[0]?.text ?? '')) args = args.slice(1);
  for (;;) {
    const { spec } = reading;
    call.history.push(spec);
    const { flags, operands, afterDashes, computedFlag } = parseFlags(args, spec);
    Object.assign(call, { args, operands, afterDashes, flags: [...call.flags, ...flags] });
    const unknownFlags = flags.filter(({ isUnknown }) => isUnknown);
    reading.hasUnknownFlag ||= unknownFlags.length > 0 && !spec.anyFlag;
    reading.computedFlag ||=
      computedFlag ||
      operands.some((operand) => globsAFlag(operand, call) || (!spec.anyFlag && listsAFlag(operand, call)));
    for (const flag of flags) {
      if (flag.role === 'chdir' && flag.value) call.cwd = call.folderAt(flag.value);
      if (spec === top && isLeftOutOfPrefix(flag)) for (const word of flag.source) reading.dropped.add(word);
    }
    spec.refineFirst?.(call);
    const [next, ...rest] = operands;
    if (!spec.subcommands || !next) return reading;
    if (next.computed || next.isGlob) return { ...reading, spec: NOT_UNDERSTOOD };

    const listed = findSubcommand(spec, next);
    // An unknown flag may have taken this word as its value, and then the subcommand is a later one.
    if (unknownFlags.some(({ value, spellings }) => !value && !spellings[0]?.startsWith('--no-'))) {
      if (rest.some((word) => findSubcommand(spec, word))) return { ...reading, spec: NOT_UNDERSTOOD };
      if (!listed && rest.length > 0) return { ...reading, spec: { keep: 'exact' } };
    }
    const [names, found] = listed ?? [[next.text], spec.otherSubcommand ?? {}];
    Object.assign(reading, { spec: found, head: next, isUnlisted: !listed });
    reading.subcommands.push(names);
    call.subcommands.push(names[0] ?? next.text);
    call.subcommand = next;
    args = rest;
  }
}
