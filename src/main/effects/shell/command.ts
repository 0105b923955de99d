import type { Assignment as AssignmentNode, Command } from 'unbash';
import type { Effect, RunEffect } from '../../../shared/effect.ts';
import { flatMap } from '../../../shared/lists.ts';
import { computed, type Argument } from '../argument.ts';
import { invoke } from '../programs/invoke.ts';
import { runEffect } from '../run-effect.ts';
import { checkArithmetic } from './arithmetic.ts';
import { assign } from './assignments.ts';
import { showsSecrets } from './builtin.ts';
import { BUILTINS } from './builtins.ts';
import { expandInEachShell, expandValue, expandWord, type Expanded } from './expand.ts';
import type { Line } from './line.ts';
import { redirect } from './redirects.ts';
import { either, merge, type Outcome, type State } from './state.ts';
import { asWord, isHarmlessAssignment, type Assignment } from './variables.ts';

function assignmentOf(node: AssignmentNode, state: State, line: Line): Assignment {
  const { name, value, index, append } = node;
  if (index) checkArithmetic(index, state, line);
  if (value.type === 'ArrayValue' && value.elements.some(({ text }) => text.startsWith('[')))
    line.markNotUnderstood(node.text, state);
  const values =
    value.type === 'Word'
      ? [expandValue(value, state, line)]
      : value.elements.flatMap((word) => expandWord(word, state, line));
  const [only] = values;
  const isPlain = only && value.type === 'Word' && !index && !append;
  return {
    name,
    value: isPlain ? only : { ...computed(`$${name}`), isSecret: values.some(({ isSecret }) => isSecret) },
  };
}

/** `command cd` and `builtin cd` are still the shell's own `cd`. */
function withoutBuiltinWrappers(argv: Argument[]): Argument[] {
  const start = argv.findIndex(({ text }) => !['command', 'builtin', '--', '-p'].includes(text));
  return start > 0 && /^(command|builtin)$/.test(argv[0]?.text ?? '') && BUILTINS.has(argv[start]?.text ?? '')
    ? argv.slice(start)
    : argv;
}

function run(
  argv: Argument[],
  assignments: Assignment[],
  state: State,
  line: Line,
  stdin: Argument | undefined,
): Outcome {
  const [name, ...args] = argv;
  if (!name) return either(state);
  const builtin = name.computed ? undefined : BUILTINS.get(name.text);
  if (!builtin) {
    const printed = state.cwds.map(
      (cwd) => invoke(line, argv, { cwd, assignments, stdin, variables: state.variables }).prints,
    );
    return either(state, printed.length === 1 ? printed[0] : undefined);
  }
  line.count(argv);
  const effect: RunEffect = { ...runEffect([], argv, state.cwds[0]), nature: 'free', actions: [] };
  line.effects.push(effect);
  // Its error message would print the value.
  if (/^(cd|pushd|exit|return|shift|wait|unset)$/.test(name.text) && args.some(({ isSecret }) => isSecret))
    showsSecrets(effect);
  const matters = assignments.some(
    (each) => !isHarmlessAssignment(each.name, each.value) && !(name.text === 'read' && each.name === 'IFS'),
  );
  if (matters || (assignments.length > 0 && name.text === 'eval'))
    line.markNotUnderstood(assignments.map((each) => asWord(each).text).join(' '), state);
  return builtin(args, { state, line, effect, stdin });
}

const eitherOutcome = (first: Outcome, second: Outcome): Outcome => ({
  ok: merge(first.ok, second.ok),
  failed: merge(first.failed, second.failed),
});

const isJudged = (effect: Effect): effect is RunEffect =>
  effect.permissionType === 'CommandLine' && effect.nature !== 'free';

/** A string test prints nothing. A numeric test prints a non-numeric value in its error message. */
const onlyTests = ({ loose }: RunEffect) =>
  /^(test|\[)$/.test(loose.program) && !loose.flags.some((flag) => /^-(eq|ne|[lg][te])$/.test(flag));

export function simpleCommand(node: Command, state: State, line: Line, pipedIn: Argument | undefined): Outcome {
  const words = [...(node.name ? [node.name] : []), ...node.args];
  const expanded = words.map((word): Expanded =>
    word.type === 'Word' ? expandInEachShell(word, state, line) : { bash: [asWord(assignmentOf(word, state, line))] },
  );
  const argv = flatMap(expanded, ({ bash }) => bash);
  const { effects, stdin, changesOutput } = redirect(node.redirects, state, line, pipedIn);

  const before = state;
  const assignments: Assignment[] = [];
  for (const each of node.prefix) {
    if (each.type !== 'Assignment') continue;
    const assignment = assignmentOf(each, state, line);
    if (argv.length === 0) state = assign(assignment, state, line);
    else assignments.push(assignment);
  }

  const first = line.effects.length;
  const unwrapped = withoutBuiltinWrappers(argv);
  let outcome = run(unwrapped, assignments, state, line, stdin);
  // In zsh, `command cd` looks for a program, and leaves the shell as it was.
  if (unwrapped !== argv && argv[0]?.text === 'command') outcome = eitherOutcome(outcome, either(state));
  // zsh finds no program whose name is several words, unless it is a path.
  const zshArgv = expanded.some(({ zsh }) => zsh) ? expanded.flatMap(({ bash, zsh }) => zsh ?? bash) : [];
  if (zshArgv[0] && !/^[^/]*\s[^/]*$/.test(zshArgv[0].text))
    outcome = eitherOutcome(outcome, run(withoutBuiltinWrappers(zshArgv), assignments, state, line, stdin));
  const via = line.effects.slice(first).find(isJudged);
  for (const effect of effects) line.effects.push({ ...effect, via });

  const carriesSecret =
    stdin?.isSecret || [...argv, ...assignments.map(({ value }) => value)].some(({ isSecret }) => isSecret);
  if (via && carriesSecret && !onlyTests(via)) Object.assign(via, { sensitive: 'secret', summary: 'shows_secrets' });
  // A redirection that fails keeps the command from running at all.
  return {
    ...outcome,
    failed: effects.length > 0 ? merge(outcome.failed, before) : outcome.failed,
    prints: changesOutput || (effects.length > 0 && !outcome.prints?.computed) ? undefined : outcome.prints,
  };
}
