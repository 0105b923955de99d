import { literal, type Argument } from '../../argument.ts';
import { nameFilters } from '../../globs.ts';
import type { Search } from '../../secret-search.ts';
import type { Invocation } from '../invocation.ts';
import { NOT_UNDERSTOOD, RUNS_A_PROGRAM, type Family } from '../program.ts';
import { passesLines } from './coreutils.ts';

const texts = (values: Argument[]) => values.map(({ text, computed }) => (computed ? '*' : text));

/** grep and ripgrep: a pattern, then paths. `search` is absent where it does not enter folders. */
function searchFor(call: Invocation, search: Search | undefined, defaultsToCwd: boolean) {
  const hasPattern = !call.has('-e', '-f', '--files');
  const paths = call.operands.slice(hasPattern ? 1 : 0);
  const namesOnly = call.has('-l', '--files-without-match', '-c', '-q', '--files');
  call.set({ operands: ['text'] });
  // A glob in the pattern's place may turn into several words, and all but the first are files.
  const [pattern] = call.operands;
  if (hasPattern && pattern && (pattern.computed?.splits || (pattern.isGlob && !/^\w+$/.test(pattern.text))))
    call.touch('read', pattern);

  const roots = paths.length === 0 && defaultsToCwd ? [literal('.')] : paths;
  for (const path of roots) {
    // Even a count gives away a secret file that is named, one guess at a time.
    call.use(path, { access: 'read', search: namesOnly ? undefined : search });
  }
  if (call.has('-l', '--files')) call.printsPaths(roots, search ?? { hidden: true });
  else if (call.flags.every(({ spellings }) => /^-[vEFiwxem]$/.test(spellings[0] ?? '')) && roots.length === 0)
    passesLines(call, [], hasPattern ? 1 : 0);
}

const FIND_WITH_VALUE =
  /^-(i?name|i?path|i?wholename|i?regex|i?lname|regextype|x?type|m(ax|in)depth|[acm](time|min)|newer\w*|[ac]newer|size|perm|user|group|[ug]id|links|inum|samefile|fstype|printf)$/;
const FIND_PLAIN =
  /^(-(print0?|prune|quit|empty|ls|not|a|and|o|or|true|false|depth|xdev|mount|readable|writable|executable|follow|daystart|nouser|nogroup)|[!(),])$/;

/** The command after `-exec`, with `{}` standing for what was found. */
function execute(call: Invocation, argv: Argument[], found: Argument, cwd = call.cwd) {
  const placed = (word: Argument): Argument =>
    word.text === '{}'
      ? { ...found, text: '{}' }
      : /\{[/.]*\}/.test(word.text)
        ? {
            text: word.text,
            computed: { lead: word.text.slice(0, word.text.indexOf('{')), origin: { kind: 'unknown' } },
          }
        : word;
  const { effect } = call.run(argv.map(placed), { cwd, stdin: undefined });
  if (effect.nature === 'other' || effect.nature === 'task') effect.prefixes = [];
  call.prints = undefined;
}

function find(call: Invocation) {
  const words = [...call.args];
  let followsLinks = words.some(({ text }) => text === '-follow');
  while (/^-[LHPE]$/.test(words[0]?.text ?? '')) followsLinks ||= /[LH]/.test(words.shift()?.text ?? '');
  const named = words.splice(0, words.findIndex(({ text }) => /^[-(!]/.test(text)) >>> 0);
  const roots = named.length > 0 ? named : [literal('.')];

  // Names narrow the search only where nothing can turn them round, and only up to the first action.
  const tests = words.slice(0, words.findIndex(({ text }) => /^-(exec|ok|print|delete)/.test(text)) >>> 0);
  const isPlain = !words.some(
    ({ text }, index) =>
      /^(-o|-or|,)$/.test(text) || (/^(!|-not)$/.test(text) && !/^-i?path$/.test(words[index + 1]?.text ?? '')),
  );
  const names = isPlain
    ? nameFilters(texts(tests.filter((_, index) => /^-i?name$/.test(tests[index - 1]?.text ?? ''))))
    : undefined;
  call.printsPaths(roots, { hidden: true, names, followsLinks });
  const found = call.prints ?? literal('{}');
  for (const root of roots) call.touch('list', root);

  for (let word = words.shift(); word; word = words.shift()) {
    const { text } = word;
    if (/^-(exec|ok)(dir)?$/.test(text)) {
      const end = words.findIndex(
        (each, index) => each.text === ';' || (each.text === '+' && words[index - 1]?.text === '{}'),
      );
      const argv = words.splice(0, end >>> 0);
      words.shift();
      if (argv.some(({ computed }) => computed)) call.set(NOT_UNDERSTOOD);
      execute(call, argv, found, text.endsWith('dir') ? undefined : call.cwd);
      if (text.endsWith('dir')) call.set(NOT_UNDERSTOOD);
    } else if (text === '-delete') {
      call.set({ nature: 'edits' });
      for (const root of roots) call.touch('deleteTree', root);
    } else if (/^-f(print[0f]?|ls)$/.test(text)) {
      call.touch('write', words.shift() ?? literal(''));
      if (text === '-fprintf') words.shift();
    } else if (FIND_WITH_VALUE.test(text)) {
      if (words.shift()?.computed?.splits) call.set(NOT_UNDERSTOOD);
      if (text === '-printf') call.prints = undefined;
    } else if (!FIND_PLAIN.test(text))
      call.set(word.computed ? NOT_UNDERSTOOD : { nature: 'other', does: 'unknown_flag', keep: 'exact' });
  }
  if (named.some(({ computed }) => computed?.origin.kind === 'unknown')) call.set(NOT_UNDERSTOOD);
}

export const SEARCH: Family = {
  'grep egrep fgrep': {
    nature: 'reads',
    anyFlag: true,
    switches:
      '-r|--recursive -R|--dereference-recursive -l|--files-with-matches --files-without-match -c|--count -q|--quiet',
    options: `-e|--regexp -A|--after-context -B|--before-context -C|--context -m|--max-count -d|--directories -D|--devices
      --include --exclude --exclude-dir --binary-files --label`,
    flags: { '-f|--file --exclude-from': 'read' },
    refine(call) {
      const isRecursive = call.has('-r', '-R', '-d');
      // With an exclusion first, grep reads whatever no pattern mentions.
      const names = call.has('--exclude', '--exclude-from') ? undefined : nameFilters(texts(call.values('--include')));
      const skips = texts(call.values('--exclude-dir')).filter((name) => !/^\.env|.\./.test(name));
      searchFor(
        call,
        isRecursive ? { hidden: true, names, skips, followsLinks: call.has('-R') } : undefined,
        isRecursive,
      );
    },
    examples: {
      'grep -n -A 2 x a b': 'reads read:a read:b',
      'grep -rn x': 'reads search:.',
      'grep -e x -e y a': 'reads read:a',
      'grep -c KEY .env': 'reads read:.env!secret',
      'grep x': 'reads',
    },
  },
  rg: {
    nature: 'reads',
    switches: `-i|--ignore-case -S|--smart-case -s|--case-sensitive -n|--line-number -N|--no-line-number -w|--word-regexp -x|--line-regexp
      -v|--invert-match -F|--fixed-strings -P|--pcre2 -U|--multiline --multiline-dotall -o|--only-matching -l|--files-with-matches
      --files-without-match -c|--count --count-matches -q|--quiet --files -H|--with-filename -I|--no-filename --heading --no-heading
      --json --vimgrep --column -p|--pretty -a|--text -0|--null --stats --trim --no-messages --type-list -.|--hidden -u|--unrestricted
      --no-ignore --no-ignore-vcs -L|--follow -b|--byte-offset`,
    options: `-e|--regexp -A|--after-context -B|--before-context -C|--context -m|--max-count -g|--glob --iglob -t|--type -T|--type-not
      -d|--max-depth -M|--max-columns -r|--replace -j|--threads --color --sort --sortr --max-filesize -E|--encoding`,
    flags: { '-f|--file': 'read', '--pre --hostname-bin': 'program' },
    refine(call) {
      const search = {
        hidden:
          call.has('--hidden') ||
          call.flags.filter(({ spellings }) => spellings.includes('-u')).length > 1 ||
          call.has('-t'),
        names: nameFilters(texts(call.values('-g', '--iglob'))),
        obeysGitignore: !call.has('-u', '--no-ignore', '--no-ignore-vcs'),
        followsLinks: call.has('-L'),
      };
      searchFor(call, search, call.surroundings.stdin === undefined);
    },
    examples: {
      'rg -n "a|b" src': 'reads search:src',
      'rg x': 'reads search:.',
      'ls | rg x': 'reads list:. reads',
      'rg --pre ./x y': 'other!runs_program search:.',
      'rg -z x': 'other search:.',
    },
  },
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
