import { after, leadOf, mayBeMany, type Argument } from '../argument.ts';
import type { Assignment } from '../shell/variables.ts';
import type { Invocation } from './invocation.ts';
import { NOT_UNDERSTOOD, OPENS_A_SHELL, RUNS_A_PROGRAM, RUNS_ITS_INPUT, SHOWS_SECRETS, type Spec } from './program.ts';
import { isTaskName } from './tasks.ts';

// The ways in which one program runs another, for the entries of every family.

/** Splits `A=1 B=2 command …`. */
export function splitAssignments(words: Argument[]): [Assignment[], Argument[]] {
  const count = words.findIndex((word) => !/^[^=]+=/.test(leadOf(word)));
  const assignments = words.slice(0, count < 0 ? undefined : count).map((word) => {
    const [name = ''] = word.text.split('=');
    return { name, value: after(word, name.length + 1) };
  });
  return [assignments, words.slice(assignments.length)];
}

/** Passes on a computed output only. A literal could be wrong, since a wrapper that fails prints nothing. */
export function passOutputOn(call: Invocation, { prints }: Invocation) {
  if (prints?.computed) call.prints = prints;
}

/** A plain wrapper: after `own` operands of its own comes a command, which is judged as if it stood alone. */
export const wrapper = (spec: Spec = {}, own = 0): Spec => ({
  nature: 'free',
  flagsFirst: true,
  operands: ['text'],
  ...spec,
  refine(call) {
    // A glob may turn into more words, and one of those is then the command.
    if (call.operands.slice(0, own).some(mayBeMany)) call.set(NOT_UNDERSTOOD);
    if (call.operands.length > own) passOutputOn(call, call.run(call.operands.slice(own)));
    // Its error message would print the value.
    else if (call.args.some(({ isSecret }) => isSecret)) call.set(SHOWS_SECRETS);
  },
});

/**
 * A runner such as `npx` or `uv run` may find or fetch its own copy of the command. So the runner is what needs permission,
 * as narrowly as the command would; the command's files, hosts and dangers count as they are.
 */
export function delegate(call: Invocation, words = call.operands, packages: string[] = []) {
  const [assignments, argv] = splitAssignments(words);
  call.set({ operands: ['text'] });
  const [firstWord] = argv;
  if (!firstWord) return call.set(OPENS_A_SHELL);
  const inner = call.run(argv, { assignments: [...call.surroundings.assignments, ...assignments] });
  const { nature } = inner.effect;
  // For a name that is not well known, the runner may download an unrelated package.
  const isThatProgram = call.traits.does !== 'runs_package' || packages.includes(firstWord.text);
  const hasPlainFlags = call.flags.every(({ value, isUnknown }) => !value && !isUnknown);
  call.set({
    delegatesTo: { firstWord, effect: { ...inner.effect } },
    ...(nature === 'task' && isThatProgram && hasPlainFlags && { nature, does: 'runs_task' }),
  });
  if (!inner.effect.sensitive && !inner.effect.onceOnly && !inner.effect.opaque) inner.effect.nature = 'free';
  for (const effect of call.line.effects) if (effect.via === inner.effect) effect.via = call.effect;
}

export const RUNNER: Spec = { flagsFirst: true, refine: (call) => delegate(call) };

/** Runs what the project has defined under a name. `all`: every operand is such a name, as with `make`, so a prefix would cover any further task. */
export const namedTask = (spec: Spec = {}, all = false): Spec => ({
  keep: all ? 'exact' : 1,
  does: 'runs_script',
  operands: ['text', 'guess'],
  ...spec,
  refine(call) {
    const [variables, names] = [
      call.operands.filter(({ text }) => all && text.includes('=')),
      call.operands.filter(({ text }) => !all || !text.includes('=')),
    ];
    const tasks = all ? names : names.slice(0, 1);
    if (tasks.some((name) => name.computed)) call.set(NOT_UNDERSTOOD);
    // A variable can replace any command of a recipe; `:::` starts a second task.
    if (variables.some(({ text }) => !/^\w+=\d*$/.test(text)) || call.operands.some(({ text }) => text === ':::'))
      call.set(RUNS_A_PROGRAM);
    // An unknown flag may take the first word as its value, and then the next one names the task.
    const before = call.args[call.args.findIndex((word) => word === names[0]) - 1];
    const mayBeValue = call.flags.some(({ isUnknown, value, source }) => isUnknown && !value && source[0] === before);
    const isCertain = all || !mayBeValue || names.length < 2;
    if (tasks.length > 0 && tasks.every(isTaskName) && isCertain && !call.traits.nature)
      call.set({ nature: 'task', does: 'runs_task' });
  },
});

/** The traits of an interpreter that reads its script from its input. */
export const readingInput = ({ surroundings: { stdin } }: Invocation) =>
  stdin && (stdin.isHereText ?? !stdin.computed) ? RUNS_ITS_INPUT : OPENS_A_SHELL;

/** A language's interpreter. An allow can be remembered for a script, but never for the interpreter alone. */
export const interpreter = ({ inline, refine, ...spec }: Spec & { inline: string }): Spec => ({
  does: 'runs_script',
  flagsFirst: true,
  keep: 1,
  operands: ['read', 'guess'],
  ...spec,
  flags: { [inline]: 'text', ...spec.flags },
  refine(call) {
    const code = call.values(...inline.split(/[ |]/));
    const [script] = call.operands;
    if (code.length > 0)
      call.set({
        does: 'runs_code',
        keep: 'exact',
        operands: ['guess'],
        ...(code.some((each) => each.computed) && NOT_UNDERSTOOD),
      });
    else if (script?.computed) call.set(NOT_UNDERSTOOD);
    else if ((!script || /^(-|\/dev\/.*)$/.test(script.text)) && !call.traits.nature && !call.has('-m'))
      call.set(readingInput(call));
    refine?.(call);
  },
});
