import { after, computed, hasKnownLines, leadOf, literal, TOKEN, type Argument } from '../argument.ts';
import { runEffect } from '../run-effect.ts';
import { giveUp, isFlag, showsSecrets, type Builtin } from './builtin.ts';
import type { Line } from './line.ts';
import { either, withVariable, type State } from './state.ts';
import { asWord, isHarmlessAssignment, isSecretVariable, steersPrograms, type Assignment } from './variables.ts';
import { isUnsafeNumber } from './zsh.ts';

const NAME = /^[A-Za-z_]\w*$/;

/** Sets a shell variable. An exported one, such as PATH, affects every later command and so needs permission. */
export function assign(assignment: Assignment, state: State, line: Line): State {
  const { name, value } = assignment;
  if (!NAME.test(name)) line.markNotUnderstood(name, state);
  const isExported = state.variables.has(`export ${name}`);
  if ((steersPrograms(name) || isExported) && !isHarmlessAssignment(name, value)) {
    const effect = runEffect([], [literal('export'), asWord(assignment)], state.cwds[0]);
    line.effects.push({
      ...effect,
      summary: 'sets_variable',
      runsProjectCode: steersPrograms(name) || undefined,
      sensitive: steersPrograms(name) ? 'runs_program' : undefined,
    });
  }
  return withVariable(state, name, value);
}

/** `export`, `declare` and `typeset`. */
export const declare: Builtin = (args, { state, line, effect }) => {
  const flags = args
    .filter(isFlag)
    .map(({ text }) => text)
    .join('');
  const names = args.filter((arg) => !isFlag(arg));
  if (names.length === 0 || flags.includes('p')) showsSecrets(effect);
  // A reference, an integer or a constant changes what later, plain-looking assignments do.
  if (/[^aAgxp-]/.test(flags)) giveUp(effect);
  const isExport = effect.loose.program === 'export' || flags.includes('x');

  for (const arg of names) {
    const [name = ''] = leadOf(arg).split('=');
    const hasValue = leadOf(arg).includes('=');
    // Declaring an array evaluates a value in brackets.
    const mayEvaluate = arg.computed ? /a/i.test(flags) : /^[^=]*=\(.*[$`[]/s.test(arg.text);
    if (mayEvaluate || (arg.computed && !hasValue)) giveUp(effect);
    // zsh prints a variable that is declared again.
    if (!isExport && !hasValue && isSecretVariable(name)) showsSecrets(effect);
    if (isExport) state = withVariable(state, `export ${name}`, TOKEN);
    const earlier = isExport ? state.variables.get(name) : computed(`$${name}`);
    const value = hasValue ? after(arg, name.length + 1) : earlier;
    if (value) state = assign({ name, value }, state, line);
  }
  return either(state);
};

export const read: Builtin = (args, { state, line, effect, stdin }) => {
  effect.nature = 'reads';
  effect.summary = 'looks';
  const names = args.filter((arg, index) => !isFlag(arg) && !/^-\w*[dinNptu]$/.test(args[index - 1]?.text ?? ''));
  if (names.some((name) => name.computed) || args.some(({ text }) => /^-\w*(a.|C)/.test(text))) giveUp(effect);
  // In zsh `-n` and `-p` take no value, so the word after one is a name. A timeout is evaluated.
  const values = args.filter((arg) => !isFlag(arg) && !names.includes(arg));
  const isTimeout = (arg: Argument) => /^-\w*t$/.test(args[args.indexOf(arg) - 1]?.text ?? '');
  const isUnsafe = (arg: Argument) =>
    isTimeout(arg) ? isUnsafeNumber(arg, state.variables) : /^[A-Za-z_]\w*($|[[?])/.test(arg.text) || arg.computed;
  if (values.some(isUnsafe) || args.some((arg) => isFlag(arg) && !/^-[A-Za-z]+[\d.]*$|^-r?d.?$/s.test(arg.text)))
    giveUp(effect);
  // One whole line of a list of paths or tokens is one of them.
  const isWholeLine = names.length === 1 && args.every(({ text }) => !/^-\w*[anNu]/.test(text));
  const value =
    stdin && isWholeLine && hasKnownLines(stdin) ? stdin : { ...computed('input'), isSecret: stdin?.isSecret };
  return either(names.reduce((next, { text }) => assign({ name: text, value }, next, line), state));
};

export const unset: Builtin = (args, { state, line, effect }) => {
  if (args.some((arg) => isFlag(arg) && arg.text !== '-v')) giveUp(effect);
  const names = args.filter((arg) => !isFlag(arg));
  return either(names.reduce((next, { text }) => assign({ name: text, value: literal('') }, next, line), state));
};
