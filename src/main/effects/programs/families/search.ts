import { literal, mayBeMany, NUMBER, type Argument } from '../../argument.ts';
import { nameFilters } from '../../globs.ts';
import type { Search } from '../../search/search.ts';
import type { Invocation } from '../invocation.ts';
import { NOT_UNDERSTOOD, type Family } from '../program.ts';
import { passesLines } from './coreutils.ts';

const texts = (values: Argument[]) => values.map(({ text, computed }) => (computed ? '*' : text));

/** grep and ripgrep: a pattern, then paths. `search` is absent where it does not enter folders. */
function searchFor(call: Invocation, search: Search | undefined, defaultsToCwd: boolean) {
  const hasPattern = !call.has('-e', '-f', '--files');
  const paths = call.operands.slice(hasPattern ? 1 : 0);
  const namesOnly = call.has('-l', '--files-without-match', '-c', '-q', '--files') && !call.has('--json');
  call.set({ operands: ['text'] });
  // A glob in the pattern's place may turn into several words, and all but the first are files.
  const [pattern] = call.operands;
  if (hasPattern && pattern && (pattern.computed?.splits || (mayBeMany(pattern) && !/^\w+$/.test(pattern.text))))
    call.touch('read', pattern);

  const roots = paths.length === 0 && defaultsToCwd ? [literal('.')] : paths;
  for (const path of roots) {
    // A named file counts as read even for a count, which reveals a secret one guess at a time.
    call.use(path, { access: 'read', search: namesOnly ? undefined : (search ?? topLevelSearch(call, path)) });
  }
  const hasOnly = (flags: RegExp) => call.flags.every(({ spellings }) => flags.test(spellings[0] ?? ''));
  const isOneInput = !search && roots.length < 2 && roots.every((path) => !path.isGlob && !path.computed);
  if (call.has('-l', '--files') && namesOnly && !call.has('--label'))
    call.printsPaths(roots, search ?? { hidden: true });
  else if (call.has('-c') && isOneInput && hasOnly(/^-[cvEFiwxe]$/)) call.prints = NUMBER;
  else if (hasOnly(/^-[vEFiwxem]$/) && roots.length === 0) passesLines(call, [], hasPattern ? 1 : 0);
}

/** Claude Code's `grep` is ugrep, which reads the files directly in a folder that it is given, even without `-r`. */
function topLevelSearch(call: Invocation, path: Argument): Search | undefined {
  const { disk, isLocal } = call.place.machine;
  const hasExtension = (name: string) => /[^/]\.\w+$/.test(name);
  if (path.computed?.origin.kind === 'paths') {
    // `xargs` and `find` start the system's grep.
    const isFromShell = path.text.includes('$') || path.text.includes('`');
    return isFromShell && path.computed.origin.search.names?.every(hasExtension) === false
      ? { hidden: true }
      : undefined;
  }
  if (path.isGlob) return path.text.includes('**') && hasExtension(path.text) ? undefined : { hidden: true };
  if (!isLocal) return hasExtension(path.text) ? undefined : { hidden: true };
  const folder = call.folderAt(path);
  if (!folder || disk.kind(folder) !== 'folder') return undefined;
  return { hidden: true, skips: disk.list(folder).flatMap(({ name, kind }) => (kind === 'folder' ? name : [])) };
}

function grep(call: Invocation) {
  // BSD grep's `-C` and ugrep's `--group-separator` take no separate word, where GNU grep's do.
  const isAmbiguous =
    call.values('-C').some(({ text, computed }) => !computed && !/^\d+$/.test(text)) ||
    call.args.some(({ text }) => text === '--group-separator');
  if (isAmbiguous) call.set(NOT_UNDERSTOOD);
  // To ugrep, `-3` is a depth to search to, and not a number of context lines.
  const hasDepth = call.flags.some(({ spellings }) => /^-\d+$/.test(spellings[0] ?? ''));
  const isRecursive = call.has('-r', '-R', '-d') || hasDepth;
  // With an exclusion first, grep reads whatever no pattern mentions. ugrep also reads `^` as an exclusion.
  const included = texts(call.values('--include'));
  const excludes = call.has('--exclude', '--exclude-from') || included.some((glob) => glob.startsWith('^'));
  const search = {
    hidden: true,
    names: excludes ? undefined : nameFilters(included),
    skips: texts(call.values('--exclude-dir')),
    followsLinks: call.has('-R', '-d'),
  };
  searchFor(call, isRecursive ? search : undefined, isRecursive);
}

export const SEARCH: Family = {
  'grep egrep fgrep': {
    nature: 'reads',
    // The flags that are harmless in GNU grep, BSD grep and ugrep alike.
    switches: `-r|--recursive -R|--dereference-recursive -l|--files-with-matches -L|--files-without-match -c|--count -q|--quiet|--silent
      -E|--extended-regexp -F|--fixed-strings -G|--basic-regexp -P|--perl-regexp -i|--ignore-case --no-ignore-case -w|--word-regexp
      -x|--line-regexp -v|--invert-match -n|--line-number -b|--byte-offset -H|--with-filename -h|--no-filename -o|--only-matching
      -s|--no-messages -a|--text -I -U|--binary -T|--initial-tab -z|--null-data -Z|--null --color|--colour --line-buffered --no-group-separator`,
    options: `-e|--regexp -A|--after-context -B|--before-context -C|--context -m|--max-count -d|--directories -D|--devices
      --include --exclude --exclude-dir --binary-files --label --include-dir`,
    attached: '--group-separator',
    flags: {
      '-f|--file --exclude-from': 'read',
      '--filter --pager --view': 'program',
      '--from --config --save-config': 'opaque',
    },
    refine: grep,
    examples: {
      'grep -n -A 2 x a b': 'reads read:a read:b',
      'grep -rn x': 'reads search:.',
      'grep -e x -e y a': 'reads read:a',
      'grep -c KEY .env': 'reads read:.env!secret',
      'grep x': 'reads',
      'ls | grep -3 x': 'reads list:. reads search:.',
      'grep --filter="*:id" x a': 'other!runs_program read:a',
      'grep --no-ignore-files x a': 'other read:a',
    },
  },
  rg: {
    nature: 'reads',
    switches: `-i|--ignore-case -S|--smart-case -s|--case-sensitive -n|--line-number -N|--no-line-number -w|--word-regexp -x|--line-regexp
      -v|--invert-match -F|--fixed-strings -P|--pcre2 -U|--multiline --multiline-dotall -o|--only-matching -l|--files-with-matches
      --files-without-match -c|--count --count-matches -q|--quiet --files -H|--with-filename -I|--no-filename --heading --no-heading
      --json --vimgrep --column -p|--pretty -a|--text -0|--null --stats --trim --no-messages --type-list -.|--hidden -u|--unrestricted
      --no-ignore --no-ignore-vcs -L|--follow -b|--byte-offset --no-ignore-parent --no-ignore-dot --glob-case-insensitive --passthru
      --max-columns-preview --no-config --crlf --include-zero`,
    options: `-e|--regexp -A|--after-context -B|--before-context -C|--context -m|--max-count -g|--glob --iglob -t|--type -T|--type-not
      -d|--max-depth -M|--max-columns -r|--replace -j|--threads --color --sort --sortr --max-filesize -E|--encoding --type-add --engine`,
    flags: { '-f|--file': 'read', '--pre --hostname-bin': 'program' },
    refine(call) {
      const search = {
        hidden:
          call.has('--hidden') ||
          call.flags.filter(({ spellings }) => spellings.includes('-u')).length > 1 ||
          call.has('-t'),
        names: nameFilters(texts(call.values('-g', '--iglob'))),
        obeysGitignore: !call.has('-u', '--no-ignore', '--no-ignore-vcs', '--no-ignore-parent'),
        followsLinks: call.has('-L'),
      };
      searchFor(call, search, call.surroundings.stdin === undefined);
    },
    examples: {
      'rg -n "a|b" src': 'reads search:src',
      'rg x': 'reads search:.',
      'ls | rg x': 'reads list:. reads',
      'rg x < /dev/null': 'reads search:.',
      'rg --pre ./x y': 'other!runs_program search:.',
      'rg -z x': 'other search:.',
    },
  },
};
