import type { Nature } from '../../../shared/effect.ts';
import { flatMap } from '../../../shared/lists.ts';
import type { Summary } from '../../../shared/messages/effects.ts';
import { actionsOf } from '../actions/actions.ts';
import { modesOf } from '../actions/modes.ts';
import { isArbitrary, literal, mayBeMany, type Argument } from '../argument.ts';
import { runEffect, wording } from '../run-effect.ts';
import type { Line } from '../shell/line.ts';
import { asWord, isHarmlessAssignment, steersPrograms } from '../shell/variables.ts';
import { ownPrefixTool } from './families/prefix-tools.ts';
import { applyEntry } from './apply-entry.ts';
import { findProgram } from './index.ts';
import { Invocation, type Surroundings } from './invocation.ts';
import { downgradeDoubtfulRead } from './outside/common.ts';
import { LOOKS, NOT_UNDERSTOOD, RUNS_A_PROGRAM, RUNS_ITS_INPUT, type Spec } from './program.ts';
import { reachOf } from './reach.ts';
import { readArguments, type Reading } from './reading.ts';
import { onlyPrintsVersion } from './versions.ts';

const SYSTEM_PROGRAM = /^(\/(usr\/(local\/)?|opt\/homebrew\/)?s?bin\/)?[^/\\]+$/;
const PROJECT_PROGRAM = /^(\.\/)?((node_modules\/\.bin|\.?venv\/bin)\/[^/]+|gradlew|mvnw)$/;
const WINDOWS_SYSTEM_PROGRAM =
  /^(?!.*\/\.)((c:|\/c)\/(windows\/system32(\/(windowspowershell\/v1\.0|openssh))?|program files( \(x86\))?\/.+)|\/mingw64\/bin)\/[^/]+$/i;
const WINDOWS_PROJECT_PROGRAM =
  /^(\.\/)?((node_modules\/\.bin|\.?venv\/scripts)\/[^/]+|gradlew(\.bat)?|mvnw(\.cmd)?)$/i;
const UNKNOWN_PROGRAM: Spec = { anyFlag: true };
const SUMMARY_OF: Record<Nature, Summary> = {
  free: 'runs',
  reads: 'looks',
  edits: 'changes_files',
  task: 'runs_task',
  other: 'runs',
};

const isOnWindows = ({ place }: Line) => place.dialect !== undefined && place.dialect !== 'wsl';

const isSystemProgram = ({ text }: Argument, line: Line) =>
  SYSTEM_PROGRAM.test(text) || (isOnWindows(line) && WINDOWS_SYSTEM_PROGRAM.test(text.replaceAll('\\', '/')));

const isProjectProgram = ({ text }: Argument, line: Line) =>
  PROJECT_PROGRAM.test(text) || (isOnWindows(line) && WINDOWS_PROJECT_PROGRAM.test(text.replaceAll('\\', '/')));

/** cmd reads a batch file's arguments as its own language, where `a&b` runs `b` and `%A%` is a variable. */
const givesBatchSyntax = (program: Argument, args: Argument[]) =>
  /\.(cmd|bat)$/i.test(program.text) &&
  args.some((word) => isArbitrary(word) || word.isGlob || /[&|<>^%!"\r\n]/.test(word.text));

/**
 * Drops the entry's harmless traits if the line has an unknown flag, a computed word or a program outside the system.
 */
function downgradeUncertain(call: Invocation, program: Argument, { spec, hasUnknownFlag, computedFlag }: Reading) {
  const { nature = 'other' } = call.traits;
  const isTrusted = nature === 'reads' || nature === 'edits' || nature === 'free';
  const canDestroy = Object.values(spec.with ?? {}).some(({ sensitive }) => sensitive === 'destroys_work');
  const hidesItsCommand = nature === 'free' && call.flags.some(({ value }) => value && mayBeMany(value));
  if (hidesItsCommand || (computedFlag && (canDestroy || nature === 'edits' || nature === 'free')))
    call.set(NOT_UNDERSTOOD);
  else if (isTrusted && (hasUnknownFlag || (computedFlag && !spec.anyFlag))) {
    call.set({
      nature: 'other',
      does: hasUnknownFlag ? 'unknown_flag' : 'not_understood',
      keep: 'exact',
      ...(nature === 'free' && NOT_UNDERSTOOD),
    });
  }
  // A program in any other folder may be a different one under the same name.
  const isSystem = isSystemProgram(program, call.line);
  const isInstalled = isSystem || (nature === 'task' && isProjectProgram(program, call.line));
  if (!isInstalled && nature !== 'other') call.set({ nature: 'other', does: 'runs' });
  if (!isSystem) call.set({ runsProjectCode: true });
}

/** Adds the effects of running a program, its own first. */
export function invoke(line: Line, argv: Argument[], surroundings: Surroundings): Invocation {
  line.count(argv);
  const [program = literal(''), ...args] = argv;
  const assignments = surroundings.assignments.filter(({ name, value }) => !isHarmlessAssignment(name, value));
  const leading = assignments.map(asWord);
  const effect = runEffect(leading, argv, surroundings.cwd);
  line.effects.push(effect);

  const call = new Invocation(line, effect, surroundings, invoke);
  const isComputed = program.computed ?? program.isGlob;
  const known = isComputed ? undefined : findProgram(program.text, line.place.dialect);
  const unlisted = isComputed ? NOT_UNDERSTOOD : (ownPrefixTool(argv, line.place.prefixTools) ?? UNKNOWN_PROGRAM);
  const isSystem = isSystemProgram(program, line);
  const entry = known && isSystem && onlyPrintsVersion(call, argv, known) ? LOOKS : (known ?? unlisted);
  const reading = readArguments(call, program, args, entry);
  applyEntry(call, reading.spec);
  known?.refineLast?.(call);
  if (!isSystem) call.guess(program);
  const isWrapper = call.traits.nature === 'free' && call.inner !== undefined;
  downgradeUncertain(call, program, reading);
  downgradeDoubtfulRead(call, reading);
  if (line.place.dialect === 'git-bash' && givesBatchSyntax(program, args)) call.set(NOT_UNDERSTOOD);
  const { traits } = call;
  // A plain wrapper passes its assignments to the inner command, where they are judged.
  if (assignments.length > 0 && !isWrapper) {
    call.set(assignments.some(({ name }) => steersPrograms(name)) ? RUNS_A_PROGRAM : { nature: 'other', does: 'runs' });
  }

  const words = [...leading, ...argv.filter((word) => !reading.dropped.has(word))];
  const verbs = [...call.subcommands, ...call.operands.slice(0, 3).map(({ text }) => text)];
  const { nature = 'other', does, sensitive, onceOnly, opaque } = call.traits;
  Object.assign(effect, wording(words), reachOf(call.history, call.traits, verbs, reading.isUnlisted), {
    nature,
    sensitive,
    onceOnly,
    runsItsInput: onceOnly && call.history.every((each) => !each.onceOnly || each === RUNS_ITS_INPUT),
    opaque,
    cwd: call.cwd,
    summary: does ?? SUMMARY_OF[nature],
    modes: modesOf(surroundings.assignments, surroundings.variables),
    ...actionsOf({ call, reading, traits, program, words }),
  });
  effect.loose.flags.push(...flatMap(call.flags, ({ spellings }) => spellings));
  // A value may be written onto its flag, as in `-XPOST`.
  effect.loose.operands.push(
    ...flatMap(call.flags, ({ value, source }) => (value && source.length === 1 ? value.text : [])),
  );
  if (reading.subcommands.length > 0) effect.loose.subcommands = reading.subcommands;
  if (known) effect.loose.computedFlag = reading.computedFlag;
  if (nature === 'other' || call.has('--help', '--version')) call.prints = undefined;
  return call;
}
