import type { Nature } from '../../../shared/effect.ts';
import { baseName } from '../../../shared/paths.ts';
import type { Summary } from '../../../shared/summaries.ts';
import { literal, type Argument } from '../argument.ts';
import { globMatches } from '../globs.ts';
import { runEffect, wording } from '../run-effect.ts';
import type { Line } from '../shell/line.ts';
import { asWord, isHarmlessAssignment, steersPrograms } from '../shell/variables.ts';
import { parseFlags, type Flag } from './flags.ts';
import { findProgram } from './index.ts';
import { Invocation, type Surroundings } from './invocation.ts';
import { NOT_UNDERSTOOD, RUNS_A_PROGRAM, type Spec } from './program.ts';

const SYSTEM_PROGRAM = /^(\/(usr\/(local\/)?|opt\/homebrew\/)?s?bin\/)?[^/\\]+$/;
const PROJECT_PROGRAM = /^(\.\/)?((node_modules\/\.bin|\.?venv\/bin)\/[^/]+|gradlew|mvnw)$/;
const SUBCOMMAND_LIKE = /^[a-z][a-z\d:_-]*$/;
const NO_EFFECT_FLAGS = ['--no-pager', '--no-optional-locks'];
const SENDING: (Summary | undefined)[] = [
  'pushes',
  'overwrites_remote',
  'publishes',
  'changes_github',
  'runs_elsewhere',
];
const SUMMARY_OF: Record<Nature, Summary> = {
  free: 'runs',
  reads: 'looks',
  edits: 'changes_files',
  task: 'runs_task',
  other: 'runs',
};

interface Reading {
  spec: Spec;
  subcommands: string[][];
  /** The last word that names the command: the program, or its innermost subcommand. */
  head: Argument;
  /** Flags that say only where or how quietly it runs, and so are no part of a rule's prefix. */
  dropped: Set<Argument>;
  hasUnknownFlag: boolean;
  computedFlag: boolean;
}

/** Whether a glob with nothing before its wildcard matches a file that is named like a flag. */
function globsAFlag({ text, isGlob }: Argument, call: Invocation): boolean {
  if (!isGlob || !/^[*?]/.test(text) || !call.cwd) return false;
  const matches = globMatches({ folder: call.cwd, names: text.split('/').slice(0, 1) }, call.place.machine.disk);
  return matches?.some((path) => baseName(path).startsWith('-')) ?? true;
}

function findSubcommand({ subcommands }: Spec, word: Argument | undefined): [names: string[], spec: Spec] | undefined {
  const entry =
    word &&
    !word.computed &&
    Object.entries(subcommands ?? {}).find(([names]) => names.split(/[| ]/).includes(word.text));
  // Spaces separate subcommands that merely share an entry; bars separate the names of one.
  return entry
    ? [
        entry[0]
          .split(' ')
          .map((each) => each.split('|'))
          .find((names) => names.includes(word.text)) ?? [],
        entry[1],
      ]
    : undefined;
}

/** Reads flags and subcommands down to the entry that applies. */
function read(call: Invocation, program: Argument, args: Argument[], top: Spec): Reading {
  const reading: Reading = {
    spec: top,
    subcommands: [],
    head: program,
    dropped: new Set(),
    hasUnknownFlag: false,
    computedFlag: false,
  };
  for (;;) {
    const { spec } = reading;
    const { flags, operands, afterDashes, computedFlag } = parseFlags(args, spec);
    Object.assign(call, { args, operands, afterDashes, flags: [...call.flags, ...flags] });
    const hasUnknownFlag = flags.some(({ isUnknown }) => isUnknown);
    reading.hasUnknownFlag ||= hasUnknownFlag && !spec.anyFlag;
    reading.computedFlag ||= computedFlag || operands.some((operand) => globsAFlag(operand, call));
    for (const { role, value, source, spellings } of flags) {
      if (role === 'chdir' && value) call.cwd = call.folderAt(value);
      const standsAlone = spellings.some((spelling) => source[0]?.text.startsWith(spelling));
      const isPlain = standsAlone && (role === 'chdir' || NO_EFFECT_FLAGS.includes(spellings[0] ?? ''));
      if (isPlain && spec === top) for (const word of source) reading.dropped.add(word);
    }
    spec.refineFirst?.(call);
    const [next, ...rest] = operands;
    if (!spec.subcommands || !next) return reading;
    if (next.computed || next.isGlob) return { ...reading, spec: { ...NOT_UNDERSTOOD } };

    const [names, found] = findSubcommand(spec, next) ?? [[next.text], spec.otherSubcommand ?? {}];
    // An unknown flag may have taken this word as its value, and then the subcommand is a later one.
    if (hasUnknownFlag && !findSubcommand(spec, next) && rest.length > 0)
      return {
        ...reading,
        spec: { keep: 'exact', ...(rest.some((word) => findSubcommand(spec, word)) && NOT_UNDERSTOOD) },
      };
    Object.assign(reading, { spec: found, head: next });
    reading.subcommands.push(names);
    call.subcommand = next;
    args = rest;
  }
}

function applyFlag(call: Invocation, { role, value, traits, isUnknown }: Flag) {
  if (traits) call.set(traits);
  if (value && (role ?? isUnknown)) call.touch(role ?? 'guess', value);
  else if (role === 'program' || role === 'opaque') call.touch(role, literal(''));
}

function applyEntry(call: Invocation, { spec }: Reading) {
  const { nature, does, sensitive, onceOnly, opaque, operands, keep } = spec;
  call.set({
    nature,
    does,
    operands,
    keep,
    ...(sensitive && { sensitive }),
    ...(onceOnly && { onceOnly }),
    ...(opaque && { opaque }),
  });
  // In the entry's order, not the line's, so that its later entries win.
  const order = Object.values(spec.with ?? {});
  const rank = ({ traits }: Flag) => (traits ? order.indexOf(traits) : order.length);
  for (const flag of call.flags.toSorted((a, b) => rank(a) - rank(b))) applyFlag(call, flag);
  spec.refine?.(call);

  const roles = call.traits.operands ?? ['guess'];
  call.operands.forEach((operand, index) => call.touch(roles[index] ?? roles.at(-1) ?? 'guess', operand));
  if (spec.readsCwd === 'read') call.use(literal('.'), { access: 'read', summary: 'reads_repository' });
  else if (spec.readsCwd && call.operands.length === 0) call.touch(spec.readsCwd, literal('.'));
}

/** Only of a known program itself: a task or a script may do anything with such a flag. */
const asksForHelp = ({ effect }: Invocation, program: Argument, spec: Spec) =>
  spec === findProgram(program.text) &&
  SYSTEM_PROGRAM.test(program.text) &&
  spec.nature !== 'task' &&
  effect.words.length === 2 &&
  /^--(version|help)$/.test(effect.words[1] ?? '');

/** Takes back whatever the entry promised that this line cannot be held to. */
function withDoubts(call: Invocation, program: Argument, { spec, hasUnknownFlag, computedFlag }: Reading) {
  if (asksForHelp(call, program, spec)) call.set({ nature: 'reads', does: 'looks' });
  const { nature = 'other' } = call.traits;
  const isTrusted = nature === 'reads' || nature === 'edits' || nature === 'free';
  const canDestroy = Object.values(spec.with ?? {}).some(({ sensitive }) => sensitive === 'destroys_work');
  if (computedFlag && (canDestroy || nature === 'edits' || nature === 'free')) call.set(NOT_UNDERSTOOD);
  else if (isTrusted && (hasUnknownFlag || (computedFlag && !spec.anyFlag))) {
    call.set({
      nature: 'other',
      does: hasUnknownFlag ? 'unknown_flag' : 'not_understood',
      keep: 'exact',
      ...(nature === 'free' && NOT_UNDERSTOOD),
    });
  }
  // Whoever can write to a folder decides what a program in it does.
  const isWhatItSays = SYSTEM_PROGRAM.test(program.text) || (nature === 'task' && PROJECT_PROGRAM.test(program.text));
  if (!isWhatItSays && nature !== 'other') call.set({ nature: 'other', does: 'runs' });
}

/** Of a program that is not known, a word like a subcommand is kept; without one it may be an interpreter. */
function unknownProgram(program: Argument, args: Argument[]): Spec {
  const hasSubcommand = SUBCOMMAND_LIKE.test(args[0]?.text ?? '');
  return { anyFlag: true, keep: hasSubcommand ? 1 : SYSTEM_PROGRAM.test(program.text) ? 'exact' : 0 };
}

function prefixesOf(call: Invocation, words: Argument[], head: Argument): number[] {
  const { keep = 0 } = call.traits;
  const kept = keep === 'exact' ? [] : call.operands.slice(0, keep);
  if (keep === 'exact' || kept.length < keep) return [];
  const careful = words.indexOf(kept.at(-1) ?? head) + 1;
  const next = words[careful];
  return careful === 0
    ? []
    : next && !next.text.startsWith('-') && !/[\s*]/.test(next.text)
      ? [careful, careful + 1]
      : [careful];
}

/** Adds the effects of running a program, its own first. */
export function invoke(line: Line, argv: Argument[], surroundings: Surroundings): Invocation {
  const [program = literal(''), ...args] = argv;
  const assignments = surroundings.assignments.filter(({ name, value }) => !isHarmlessAssignment(name, value));
  const leading = assignments.map(asWord);
  const effect = runEffect(leading, argv, surroundings.cwd);
  line.effects.push(effect);

  const call = new Invocation(line, effect, surroundings, invoke);
  const isComputed = program.computed ?? program.isGlob;
  const known = isComputed ? { ...NOT_UNDERSTOOD } : findProgram(program.text);
  const reading = read(call, program, args, known ?? unknownProgram(program, args));
  applyEntry(call, reading);
  if (!SYSTEM_PROGRAM.test(program.text)) call.guess(program);
  const isWrapper = call.traits.nature === 'free' && call.inner !== undefined;
  withDoubts(call, program, reading);
  // A plain wrapper hands its assignments on to the command inside it, which answers for them.
  if (assignments.length > 0 && !isWrapper) {
    call.set(assignments.some(({ name }) => steersPrograms(name)) ? RUNS_A_PROGRAM : { nature: 'other', does: 'runs' });
  }

  const words = [...leading, ...argv.filter((word) => !reading.dropped.has(word))];
  const { nature = 'other', does, sensitive, onceOnly, opaque } = call.traits;
  Object.assign(effect, wording(words), {
    nature,
    sensitive,
    onceOnly,
    opaque,
    sends: SENDING.includes(does) || undefined,
    cwd: call.cwd,
    summary: does ?? SUMMARY_OF[nature],
    prefixes: prefixesOf(call, words, reading.head),
  });
  effect.loose.flags.push(...call.flags.flatMap(({ spellings }) => spellings));
  if (reading.subcommands.length > 0) effect.loose.subcommands = reading.subcommands;
  if (known) effect.loose.computedFlag = reading.computedFlag;
  if (nature === 'other') call.prints = undefined;
  return call;
}
