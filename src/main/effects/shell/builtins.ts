import type { RunEffect } from '../../../shared/effect.ts';
import { after, computed, leadOf, literal, TOKEN, type Argument } from '../argument.ts';
import { realPath } from '../machine.ts';
import { absolutePath, anchoredPath } from '../paths.ts';
import { runEffect } from '../run-effect.ts';
import type { Line } from './line.ts';
import { either, withVariable, type Outcome, type State } from './state.ts';
import { asWord, isHarmlessAssignment, steersPrograms, type Assignment } from './variables.ts';

/** A command that changes the shell itself. Its effect needs no permission unless the builtin says otherwise. */
type Builtin = (
  args: Argument[],
  context: { state: State; line: Line; effect: RunEffect; stdin?: Argument },
) => Outcome;

const NAME = /^[A-Za-z_]\w*$/;
const isFlag = ({ text }: Argument) => /^[-+]./.test(text);
const giveUp = (effect: RunEffect) =>
  Object.assign(effect, { nature: 'other', opaque: true, summary: 'not_understood' });

/** Sets a shell variable. One that is in the environment already, as PATH is, steers every later command. */
export function assign(assignment: Assignment, state: State, line: Line): State {
  const { name, value } = assignment;
  if (!NAME.test(name)) line.giveUpOn(name, state);
  const isExported = state.variables.has(`export ${name}`);
  if ((steersPrograms(name) || isExported) && !isHarmlessAssignment(name, value)) {
    const effect = runEffect([], [literal('export'), asWord(assignment)], state.cwds[0]);
    line.effects.push({
      ...effect,
      summary: 'sets_variable',
      sensitive: steersPrograms(name) ? 'runs_program' : undefined,
    });
  }
  return withVariable(state, name, value);
}

const changeFolder: Builtin = (args, { state, line }) => {
  const { disk, home } = line.place.machine;
  const [target = literal(home), extra] = args.filter(({ text }) => !/^(-[LPe]+|--)$/.test(text));
  const isKnown = !target.computed && !target.isGlob && !extra && !/^[-+]/.test(target.text);
  // After a link, `..` leads one way for the shell and another for the system.
  const cwds = state.cwds.flatMap((cwd) => {
    const anchored = isKnown && !line.hasLinked ? anchoredPath(target.text, cwd) : undefined;
    if (anchored === undefined || (state.viaLink && anchored.includes('/..'))) return [undefined];
    return [realPath(anchored, disk), realPath(absolutePath(anchored, '/') ?? anchored, disk)];
  });
  const viaLink = state.viaLink || !cwds.includes(absolutePath(target.text, state.cwds[0]));
  const isSure = cwds.every(
    (cwd) =>
      cwd !== undefined &&
      !line.effects.some(({ summary }) => summary.startsWith('deletes')) &&
      (disk.kind(cwd) === 'folder' || line.madeFolders.has(cwd)),
  );
  return { ok: { ...state, cwds: [...new Set(cwds)], viaLink }, failed: isSure ? undefined : state };
};

const declare =
  (exports: boolean): Builtin =>
  (args, { state, line, effect }) => {
    const names = args.filter((arg) => !isFlag(arg));
    if (names.length === 0 || args.some(({ text }) => /^-\w*p/.test(text))) {
      Object.assign(effect, { nature: 'other', sensitive: 'secret', summary: 'shows_secrets' });
    }
    // A reference or an integer makes later, plain-looking assignments do more.
    if (args.some((arg) => isFlag(arg) && !/^-[aArgxp-]+$/.test(arg.text))) giveUp(effect);
    const isExport = exports || args.some(({ text }) => /^-\w*x/.test(text));
    for (const arg of names) {
      const [name = ''] = leadOf(arg).split('=');
      const hasValue = leadOf(arg).includes('=');
      if (arg.computed && !hasValue) giveUp(effect);
      // Declaring an array evaluates a value in brackets.
      if (/^[^=]*=\(.*[$`[]/s.test(arg.text) && !arg.computed) giveUp(effect);
      if (isExport) state = withVariable(state, `export ${name}`, TOKEN);
      const value = hasValue
        ? after(arg, name.length + 1)
        : isExport
          ? state.variables.get(name)
          : computed(`$${name}`);
      if (value) state = assign({ name, value }, state, line);
    }
    return either(state);
  };

const read: Builtin = (args, { state, line, effect, stdin }) => {
  effect.nature = 'reads';
  effect.summary = 'looks';
  const names = args.filter((arg, index) => !isFlag(arg) && !/^-\w*[dinNptu]$/.test(args[index - 1]?.text ?? ''));
  if (names.some((name) => name.computed) || args.some(({ text }) => /^-\w*(a.|C)/.test(text))) giveUp(effect);
  // One whole line of a list of paths or tokens is one of them.
  const isWholeLine = names.length === 1 && args.every(({ text }) => !/^-\w*[anNu]/.test(text));
  const kind = stdin?.computed?.origin.kind;
  const value =
    stdin && isWholeLine && (kind === 'paths' || kind === 'token')
      ? stdin
      : { ...computed('input'), isSecret: stdin?.isSecret };
  return either(names.reduce((next, { text }) => assign({ name: text, value }, next, line), state));
};

const set: Builtin = (args, { state, effect }) => {
  if (args.length === 0) Object.assign(effect, { nature: 'other', sensitive: 'secret', summary: 'shows_secrets' });
  if (!args.every(({ text }) => /^([-+][euxvoE]+|pipefail|errexit|nounset|xtrace)$/.test(text))) giveUp(effect);
  return either(state);
};

const unset: Builtin = (args, { state, line }) =>
  either(
    args
      .filter((arg) => !isFlag(arg))
      .reduce((next, { text }) => assign({ name: text, value: literal('') }, next, line), state),
  );

const evaluate: Builtin = (args, { state, line, effect, stdin }) => {
  if (args.some((arg) => arg.computed ?? arg.isGlob)) giveUp(effect);
  return line.walker.script(args.map(({ text }) => text).join(' '), state, stdin);
};

/** The handler runs later, in a folder and with variables that are not known now. */
const trap: Builtin = (args, { state, line, effect }) => {
  const [handler] = args.filter(({ text }) => text !== '--');
  if (handler?.computed || args.some(({ text }) => /^(DEBUG|ERR|RETURN)$/i.test(text))) giveUp(effect);
  const unknown = new Map(Array.from(state.variables.keys(), (name) => [name, computed(`$${name}`)]));
  if (handler && !/^-/.test(handler.text)) line.walker.script(handler.text, { cwds: [undefined], variables: unknown });
  return either(state);
};

const jump: Builtin = (_args, { state, line }) => {
  line.jumps.push(state);
  return either(state);
};

const nothing: Builtin = (_args, { state }) => either(state);

const notFollowed: Builtin = (_args, { state, effect }) => {
  giveUp(effect);
  return either(state);
};

const each = (names: string, builtin: Builtin) => names.split(' ').map((name) => [name, builtin] as const);

export const BUILTINS: ReadonlyMap<string, Builtin> = new Map([
  ...each('cd pushd chdir', changeFolder),
  ...each('popd', (_args, { state }) => either({ ...state, cwds: [undefined] })),
  ...each('export', declare(true)),
  ...each('declare typeset local readonly', declare(false)),
  ...each('read mapfile readarray', read),
  ...each('set', set),
  ...each('unset', unset),
  ...each('eval', evaluate),
  ...each('trap', trap),
  ...each('break continue', jump),
  ...each('exit', () => ({})),
  ...each(': true false shift return', nothing),
  ...each('wait', (args, context) => (args.some(isFlag) ? notFollowed : nothing)(args, context)),
  ...each(
    'alias unalias shopt setopt enable hash let getopts bind complete compgen fc emulate autoload zmodload',
    notFollowed,
  ),
]);
