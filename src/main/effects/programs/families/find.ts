import { computed, literal, type Argument } from '../../argument.ts';
import { nameFilters } from '../../globs.ts';
import { areCacheNames } from '../../repository/build-output.ts';
import type { Invocation } from '../invocation.ts';
import { NOT_UNDERSTOOD, RUNS_A_PROGRAM, type Family } from '../program.ts';

const FIND_WITH_VALUE =
  /^-(i?name|i?path|i?wholename|i?regex|i?lname|regextype|x?type|m(ax|in)depth|[acm](time|min)|newer\w*|[ac]newer|size|perm|user|group|[ug]id|links|inum|samefile|fstype|printf)$/;
const FIND_PLAIN =
  /^(-(print0?|prune|quit|empty|not|a|and|o|or|true|false|depth|xdev|mount|readable|writable|executable|follow|daystart|nouser|nogroup)|[!(),])$/;

/** How many words come before the first that `ends` them. */
function countUntil(words: Argument[], ends: (text: string, previous?: string) => boolean): number {
  const index = words.findIndex(({ text }, at) => ends(text, words[at - 1]?.text));
  return index < 0 ? words.length : index;
}

/** The command after `-exec`, with `{}` standing for what was found. */
function execute(call: Invocation, argv: Argument[], found: Argument) {
  const placed = (word: Argument): Argument => {
    if (word.text === '{}') return { ...found, text: '{}' };
    const at = word.text.search(/\{[/.]*\}/);
    return at < 0 ? word : { text: word.text, computed: { lead: word.text.slice(0, at), origin: { kind: 'unknown' } } };
  };
  const { effect } = call.run(argv.map(placed), { stdin: undefined });
  if (effect.nature === 'other' || effect.nature === 'task') effect.actions = [];
  call.prints = undefined;
}

/** The `-name` patterns before the first action. Nothing if `-o` or a negation could widen the search. */
function namesSought(expression: Argument[]): string[] | undefined {
  const mayWiden = expression.some(
    ({ text }, index) =>
      /^(-o|-or|,)$/.test(text) || (/^(!|-not)$/.test(text) && !/^-i?path$/.test(expression[index + 1]?.text ?? '')),
  );
  const tests = expression.slice(
    0,
    countUntil(expression, (text) => /^-(exec|ok|print|delete)/.test(text)),
  );
  const names = tests.filter((_, index) => /^-i?name$/.test(tests[index - 1]?.text ?? ''));
  // A test's value may itself be spelled like a test.
  const isMisread = expression.some(
    ({ text }, index) => FIND_WITH_VALUE.test(text) && FIND_WITH_VALUE.test(expression[index - 1]?.text ?? ''),
  );
  return mayWiden || isMisread ? undefined : nameFilters(names.map((name) => (name.computed ? '*' : name.text)));
}

function asWholePaths(found: Argument): Argument {
  const origin = found.computed?.origin;
  return origin?.kind === 'paths' ? { ...found, computed: { lead: '', origin: { ...origin, areWhole: true } } } : found;
}

function deleteFound(call: Invocation, found: Argument) {
  const origin = found.computed?.origin;
  if (origin?.kind !== 'paths') return;
  const onlyCaches = areCacheNames(origin.search.names) && !origin.search.followsLinks;
  for (const path of onlyCaches ? [found] : origin.roots) call.touch('deleteTree', path);
}

function evaluate(call: Invocation, words: Argument[], found: Argument) {
  for (let word = words.shift(); word; word = words.shift()) {
    const { text } = word;
    if (/^-(exec|ok)(dir)?$/.test(text)) {
      const argv = words.splice(
        0,
        countUntil(words, (each, previous) => each === ';' || (each === '+' && previous === '{}')),
      );
      words.shift();
      if (text.endsWith('dir') || argv.some((each) => each.computed)) call.set(NOT_UNDERSTOOD);
      execute(call, argv, found);
    } else if (text === '-delete') {
      call.set({ nature: 'edits' });
      deleteFound(call, found);
    } else if (/^-f(print[0f]?|ls)$/.test(text)) {
      call.touch('write', words.shift() ?? literal(''));
      if (text === '-fprintf') words.shift();
      call.prints = undefined;
    } else if (FIND_WITH_VALUE.test(text)) {
      if (words.shift()?.computed?.splits) call.set(NOT_UNDERSTOOD);
      if (text === '-printf') call.prints = undefined;
    } else if (text === '-ls') {
      call.prints = undefined;
    } else if (!FIND_PLAIN.test(text)) {
      call.set(word.computed ? NOT_UNDERSTOOD : { nature: 'other', does: 'unknown_flag', keep: 'exact' });
    }
  }
}

function find(call: Invocation) {
  const words = [...call.args];
  const modes = words.splice(
    0,
    countUntil(words, (text) => !/^-[LHPE]$/.test(text)),
  );
  const named = words.splice(
    0,
    countUntil(words, (text) => /^[-(!]/.test(text)),
  );
  const roots = named.length > 0 ? named : [literal('.')];
  const followsLinks = [...modes, ...words].some(({ text }) => /^-([LH]|follow)$/.test(text));

  call.printsPaths(roots, { hidden: true, names: namesSought(words), followsLinks });
  for (const root of roots) call.touch('list', root);
  evaluate(call, words, asWholePaths(call.prints ?? computed('{}')));
  // Before any folder, BSD find reads `-fstype a` as `-f stype` and the folder `a`.
  if (named.length === 0 && call.args[modes.length]?.text.startsWith('-f')) call.set(NOT_UNDERSTOOD);
  if (named.some((root) => root.computed?.origin.kind === 'unknown')) call.set(NOT_UNDERSTOOD);
}

export const FIND: Family = {
  find: {
    nature: 'reads',
    anyFlag: true,
    operands: ['text'],
    ownSyntax: true,
    refine: find,
    examples: {
      'find . -name "*.ts" -not -path "*/dist/*"': 'reads list:.',
      'find src -name "*.ts" -exec wc -l {} +': 'reads list:src reads list:src',
      'find . -exec rm {} \\;': 'reads list:. edits write:{}?',
      'find ../blog -delete': 'edits!destroys_work list:~/blog write:~/blog!destroys_work',
      'find -fstype ../blog': 'other? list:.',
      'find . -fprint ~/.profile': 'reads list:. write:~/.profile!gains_control!once',
    },
  },
  'fd fdfind': {
    nature: 'reads',
    switches: '-H|--hidden -I|--no-ignore -u -s -i -g|--glob -F -a|--absolute-path -p|--full-path -0|--print0 -1',
    options: '-e|--extension -t|--type -d|--max-depth -E|--exclude -S|--size --changed-within --max-results --color',
    with: { '-x|--exec -X|--exec-batch': RUNS_A_PROGRAM },
    operands: ['text', 'list'],
    refine(call) {
      const start = call.args.findIndex(({ text }) => /^(-[xX]|--exec(-batch)?)$/.test(text));
      const argv = start < 0 ? [] : call.args.slice(start + 1);
      call.operands = call.operands.filter((operand) => !argv.includes(operand));
      if (call.operands.length < 2) call.touch('list', literal('.'));
      call.printsPaths(call.operands.slice(1), { hidden: call.has('-H', '-u'), obeysGitignore: !call.has('-I', '-u') });
      if (argv.length > 0 && call.prints)
        execute(call, argv.some(({ text }) => text.includes('{')) ? argv : [...argv, literal('{}')], call.prints);
    },
    examples: { 'fd -e ts': 'reads list:.', 'fd -e ts -x ./tool': 'other!runs_program list:. other' },
  },
};
