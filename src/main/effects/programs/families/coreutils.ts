import { literal, NUMBER } from '../../argument.ts';
import type { Invocation } from '../invocation.ts';
import { NOT_UNDERSTOOD, type Family, type Spec } from '../program.ts';

const READER: Spec = { nature: 'reads', anyFlag: true, operands: ['read'], hasBsdVersion: true };
const LISTER: Spec = { nature: 'reads', anyFlag: true, operands: ['list'] };

/** A filter of whole lines passes on what is known of its input. */
export function passesLines(call: Invocation, unless: string[] = [], ownOperands = 0) {
  const { stdin } = call.surroundings;
  if (call.operands.length === ownOperands && stdin?.computed && !call.has(...unless)) call.prints = stdin;
}

export const COREUTILS: Family = {
  cat: {
    ...READER,
    refine(call) {
      if (call.args.length === 0) call.prints = call.surroundings.stdin;
    },
    examples: {
      'cat -n a b': 'reads read:a read:b',
      'cat .env': 'reads read:.env!secret',
      'cat .env.example': 'reads read:.env.example',
    },
  },
  'head tail': {
    ...READER,
    options: '-n|--lines -c|--bytes',
    refine: (call) => passesLines(call, ['-c']),
    examples: {
      'head -5 a': 'reads read:a',
      'tail -n 5 -f a': 'reads read:a',
      'head a -n .env': 'reads read:a read:-n read:.env!secret',
    },
  },
  'tac nl rev fold expand unexpand comm cmp od cksum fmt': {
    ...READER,
    examples: { 'nl a': 'reads read:a' },
  },
  bc: {
    ...READER,
    anyFlag: false,
    switches: '-l|--mathlib -q|--quiet -s -w',
    examples: { 'bc -l': 'reads', 'bc -f.env': 'other' },
  },
  'zcat bzcat xzcat': {
    nature: 'reads',
    switches: '-f|--force -q|--quiet',
    operands: ['read'],
    examples: { 'zcat a.gz': 'reads read:a.gz', 'zcat -r a': 'other read:a' },
  },
  hexdump: {
    ...READER,
    options: '-n -s -e',
    flags: { '-f|--format-file': 'read' },
    examples: { 'hexdump -fa b': 'reads read:a read:b' },
  },
  paste: { ...READER, options: '-d|--delimiters', examples: { 'paste -sd / a': 'reads read:a' } },
  column: {
    ...READER,
    anyFlag: false,
    switches: '-t|--table -x|--fillrows -J|--json',
    options: '-s|--separator -o|--output-separator -c|--output-width -N|--table-columns -R|--table-right',
    examples: { 'column -ts / a': 'reads read:a' },
  },
  join: { ...READER, options: '-t -e -o -a -v -j -1 -2', examples: { 'join -t / a b': 'reads read:a read:b' } },
  strings: {
    ...READER,
    // `@file` holds more arguments.
    refine: (call) => call.operands.some(({ text }) => text.startsWith('@')) && call.set(NOT_UNDERSTOOD),
    examples: { 'strings a': 'reads read:a', 'strings @a': 'other? read:@a' },
  },
  cut: {
    ...READER,
    options: '-d|--delimiter -f|--fields -c|--characters -b|--bytes --output-delimiter',
    examples: { 'cut -d / -f 1 a': 'reads read:a' },
  },
  'md5 md5sum shasum sha1sum sha256sum sha512sum': {
    ...LISTER,
    // shasum takes its long flags in any case, so `--CHECK` reads the file too.
    anyFlag: false,
    switches: '-b|--binary -t|--text -q|--quiet -r -s|--status -w|--warn -z|--zero --tag --strict --ignore-missing',
    options: '-a|--algorithm',
    hasBsdVersion: true,
    with: { '-c|--check': { operands: ['read'] } },
    examples: {
      'sha256sum a': 'reads list:a',
      'shasum --CHECK a': 'other list:a',
      'md5sum -c .env': 'reads read:.env!secret',
    },
  },
  base64: {
    ...READER,
    anyFlag: false,
    switches: '-d|--decode -D',
    options: '-w|--wrap',
    flags: { '-i|--input': 'read', '-o|--output': 'write' },
    examples: { 'base64 -i a -o b': 'reads read:a write:b' },
  },
  xxd: {
    nature: 'reads',
    singleDash: true,
    flagsFirst: true,
    switches: '-p|-ps|-plain -r -u -b -i -e',
    options: '-l -s -c -g',
    operands: ['read', 'write'],
    examples: { 'xxd -l 16 a': 'reads read:a', 'xxd -r a b': 'reads read:a write:b' },
  },
  uniq: {
    hasBsdVersion: true,
    nature: 'reads',
    switches: '-c|--count -d|--repeated -D -u|--unique -i|--ignore-case',
    options: '-f|--skip-fields -s|--skip-chars -w|--check-chars',
    operands: ['read', 'write'],
    refine: (call) => passesLines(call, ['-c']),
    examples: { 'uniq -c a b': 'reads read:a write:b' },
  },
  sort: {
    hasBsdVersion: true,
    nature: 'reads',
    switches:
      '-b -c -d -f|--ignore-case -g -h|--human-numeric-sort -i -M -m -n|--numeric-sort -R -r|--reverse -s|--stable -u|--unique -V|--version-sort -z',
    options: '-k|--key -t|--field-separator -S|--buffer-size --parallel',
    flags: { '-o|--output': 'write', '--compress-program': 'program', '--files0-from': 'opaque' },
    operands: ['read'],
    refine: (call) => passesLines(call),
    examples: {
      'sort -rn -k2 a': 'reads read:a',
      'sort -uo b a': 'reads write:b read:a',
      'sort --compress-prog=x a': 'other!runs_program read:a',
    },
  },
  diff: {
    nature: 'reads',
    switches:
      '-u|--unified -c|--context -q|--brief -s -N -a -b -B -i -w -p -y|--side-by-side --color --suppress-common-lines -r|--recursive --strip-trailing-cr --ignore-all-space --ignore-space-change --new-file',
    options: '-U -C -W|--width -x|--exclude -I --label',
    flags: { '--from-file --to-file': 'search' },
    operands: ['searchLinks'],
    examples: { 'diff -u a b': 'reads search:a search:b' },
  },
  wc: {
    ...LISTER,
    anyFlag: false,
    switches: '-l|--lines -w|--words -c|--bytes -m|--chars -L',
    flags: { '--files0-from': 'read' },
    refine(call) {
      if (call.operands.length === 0) call.prints = NUMBER;
    },
    examples: { 'wc -l src/*.ts': 'reads list:src', 'wc -l .env': 'reads list:.env' },
  },
  ls: {
    ...LISTER,
    readsCwd: 'list',
    refine(call) {
      const isPlain = call.flags.every(({ spellings }) => /^-[1tr]$/.test(spellings[0] ?? ''));
      // Given a file, it prints its path. Given a folder, it prints bare names, and those are then read from here.
      const namesFiles =
        call.operands.length > 0 && call.operands.every(({ isGlob, text }) => isGlob && /\.\w+$/.test(text));
      if (isPlain) call.printsPaths(namesFiles ? call.operands : [literal('.'), ...call.operands], { hidden: false });
    },
    examples: { ls: 'reads list:.', 'ls -la src': 'reads list:src', 'ls ~/.ssh': 'reads list:~/.ssh!secret' },
  },
  'stat realpath readlink df': {
    ...LISTER,
    options: '-c|--format --printf',
    examples: { 'stat -c %s a': 'reads list:a' },
  },
  du: {
    ...LISTER,
    readsCwd: 'list',
    options: '-d|--max-depth',
    flags: { '--files0-from -X|--exclude-from': 'read' },
    examples: { 'du -sh dist': 'reads list:dist', 'du -X.env a': 'reads read:.env!secret list:a' },
  },
  file: {
    ...LISTER,
    anyFlag: false,
    switches: '-b|--brief -i|--mime --mime-type -L -I',
    examples: { 'file a': 'reads list:a', 'file -C -m a': 'other list:a' },
  },
  tree: {
    nature: 'reads',
    switches: '-a -d -f -F -i -s -h -p -C -n -J --dirsfirst --noreport --gitignore --prune',
    options: '-L -I -P --filelimit --charset',
    flags: { '-o': 'write' },
    operands: ['list'],
    readsCwd: 'list',
    // In `-Lo 2 a`, each letter takes one of the words that follow.
    refine: (call) => call.args.some(({ text }) => /^-\w*[LIPo][A-Za-z]/.test(text)) && call.set(NOT_UNDERSTOOD),
    examples: { 'tree -L 2': 'reads list:.', 'tree -o a src': 'reads write:a list:src' },
  },
};
