import { literal, tokenOf, type Argument } from '../../argument.ts';
import { parseFlags, type FlagSyntax } from '../flags.ts';
import type { Invocation } from '../invocation.ts';
import { NOT_UNDERSTOOD, RUNS_A_PROGRAM, SHOWS_SECRETS, type Family } from '../program.ts';
import { readSedScript } from '../sed-script.ts';

/** A script's text, with 1 in place of a computed number. Nothing if more than that is computed, or a number could join two words. */
function textOf(script: Argument): string | undefined {
  const { text, computed, isGlob } = script;
  if (!computed) return isGlob ? undefined : text;
  const isPlain = tokenOf(script)?.ofDigits && !/\/|[A-Za-z_.]\$/.test(text);
  return isPlain ? text.replace(/\$\(\(.*?\)\)|\$\{?\w+\}?/g, '1') : undefined;
}

const leadsAway = (path: string) => /^\/|\.\./.test(path);

const BSD_SED: FlagSyntax = { flagsFirst: true, switches: '-n -E -r -u', options: '-e -f -i' };

/** BSD sed takes the word after `-i` as a suffix, so a word that GNU sed reads as a file may be its script. */
function bsdSed(call: Invocation, gnuScripts: Argument[]) {
  const { flags, operands } = parseFlags(call.args, BSD_SED);
  if (flags.some(({ isUnknown }) => isUnknown)) return;
  const bsd = call.withArguments(flags, operands);
  const scripts = bsd.has('-e', '-f') ? bsd.values('-e') : operands.splice(0, 1);
  for (const { text } of scripts.filter((script) => !gnuScripts.includes(script) && !script.computed)) {
    const { reads, writes, mayExecute } = readSedScript(text);
    // Most file names are no valid script. One that is not understood here may still be one to BSD sed.
    const rest = /[\s\\;[].*/s.exec(text)?.[0] ?? '';
    if (mayExecute && (operands.length > 0 ? /[wr]/ : /w/).test(rest)) call.set(NOT_UNDERSTOOD);
    // Only guess at a path in the working folder, since the file `readme.md` parses as the command `r eadme.md`.
    for (const path of reads)
      if (leadsAway(path)) call.touch('read', literal(path));
      else call.guess(literal(path));
    for (const path of writes)
      if (leadsAway(path)) call.touch('write', literal(path));
      else call.guessWrite(literal(path));
  }
  const suffix = bsd.values('-i').at(-1)?.text ?? '';
  for (const { text } of suffix ? operands.filter(({ computed }) => !computed) : []) {
    // A backup in another folder can be written only if that folder exists.
    const [firstName = '', ...rest] = suffix.split('/');
    if (rest.length === 0) call.guessWrite(literal(text + suffix));
    else if (rest.at(-1) && mayExist(call, literal(text + firstName))) call.touch('write', literal(text + suffix));
  }
  for (const path of operands.filter((operand) => !call.operands.includes(operand)))
    call.touch(bsd.has('-i') ? 'write' : 'read', path);
}

function sed(call: Invocation) {
  // BSD sed takes the backup suffix as a word of its own. To GNU sed that word is the script or, after `-e`, a file.
  const [first] = call.operands;
  const isSuffix =
    first && call.has('-i') && (first.text === '' || (/^\.\w+$/.test(first.text) && !call.has('-e', '-f')));
  const [suffix] = [...call.values('-i'), ...(isSuffix ? call.operands.splice(0, 1) : [])];
  const scripts = call.has('-e', '-f') ? call.values('-e') : call.operands.splice(0, 1);
  const texts = scripts.map(textOf);
  if (texts.includes(undefined) || call.values('-i').some(({ text }) => !/^[\w.~-]*$/.test(text)))
    return call.set(NOT_UNDERSTOOD);
  const { reads, writes, mayExecute } = readSedScript(texts.join('\n'));
  if (mayExecute) call.set(RUNS_A_PROGRAM);
  // Git Bash and WSL have GNU's tools.
  if (!call.line.place.dialect) bsdSed(call, scripts);
  for (const path of reads) call.touch('read', literal(path));
  for (const path of writes) call.touch('write', literal(path));
  for (const path of call.has('-i') ? call.operands : []) {
    call.touch('read', path);
    if (suffix?.text) call.touch('write', { ...path, text: path.text + suffix.text });
  }
}

/** Strings and comparisons aside, these and redirections are awk's only ways to reach a file or a program. */
const AWK_REACHES_OUT = /system|getline|ARGV|ARGC|SYMTAB|@|(?<!\|)\|(?!\|)/;
/** Where no string or regex can hide a brace, a statement ends at one. */
const redirects = (code: string) =>
  (/["/#]/.test(code.replaceAll('""', '')) ? /\bprintf?\b[^]*>/ : /\bprintf?\b[^}]*>/).test(code);

function awk(call: Invocation) {
  const program = call.has('-f') ? undefined : call.operands.shift();
  const text = program && textOf(program);
  if (text === undefined) return call.set(NOT_UNDERSTOOD);
  // A string or a regex is dropped only where it cannot be mistaken: a `/` may be a division, and may hide a quote.
  const code = text.includes('/')
    ? text.replace(/^\s*\/[\w |^$.*+-]*\//, '')
    : text.replace(/"(?:\\.|[^"\\\n])*"/g, '""');
  if (text.length > 10_000 || text.includes('\\\n') || AWK_REACHES_OUT.test(code) || redirects(code))
    call.set(RUNS_A_PROGRAM);
  if (/ENVIRON/.test(text)) call.set(SHOWS_SECRETS);
}

/** jq's and yq's filters can print the environment, or read a file. */
export function checkFilter(call: Invocation, filter: Argument | undefined) {
  const isUnknown = filter?.computed
    ? !tokenOf(filter)?.ofDigits || /\w\$/.test(filter.text)
    : filter?.isGlob && !filter.text.startsWith('.');
  if (isUnknown) call.set(NOT_UNDERSTOOD);
  else if (
    /(?<![\w."$])(env|strenv|envsubst|load\w*|import|include|eval|system)\b(?!\s*:|")|\$\s*(#|ENV)/.test(
      filter?.text ?? '',
    )
  )
    call.set(SHOWS_SECRETS);
}

const mayExist = (call: Invocation, path: Argument) =>
  !call.place.machine.isLocal ||
  path.isGlob === true ||
  call.followsWrite ||
  call.place.machine.disk.kind(call.folderAt(path) ?? '') !== undefined;

export const TEXT_TOOLS: Family = {
  'sed gsed': {
    nature: 'reads',
    switches: '-n|--quiet|--silent -E|-r|--regexp-extended -s|--separate -u -z|--null-data',
    options: '-e|--expression',
    attached: '-i|--in-place',
    flags: { '-f|--file': 'program' },
    with: { '-i|--in-place': { nature: 'edits', operands: ['write'] } },
    operands: ['read'],
    refine: sed,
    examples: {
      "sed -n '10,40p;/end/{p;q}' a": 'reads read:a',
      "sed -i 's/a/b/g' a": 'edits read:a write:a',
      "sed -i '' -e 's|[[:space:]]*$||' a": 'edits read:a write:a',
      "sed -ni.bak 's/e/w/p' a": 'edits read:a write:a.bak write:a',
      "sed 's/a/b/w out' a": 'reads write:out read:a',
      "sed -i p 'w ../blog/b' a":
        'edits write:~/blog/b read:w ../blog/b read:a write:w ../blog/b!gains_control write:a',
      'sed -i p web/a.ts': 'edits read:web/a.ts write:web/a.ts',
      "sed '1r .env' a": 'reads read:.env!secret read:a',
      "sed -n '1e touch x' a": 'other!runs_program read:a',
      "sed 's/a/id/e' a": 'other!runs_program read:a',
    },
  },
  'awk gawk mawk nawk': {
    nature: 'reads',
    flagsFirst: true,
    options: '-F -v',
    flags: { '-f|--file -i|--include -l|--load -e|--source -E|--exec': 'program' },
    operands: ['read'],
    refine: awk,
    examples: {
      'awk -F: \'$3 > 1 { print $1 " | " $2 }\' a': 'reads read:a',
      'awk \'BEGIN { system("id") }\'': 'other!runs_program',
      'awk \'{ print > "out" }\' a': 'other!runs_program read:a',
      'awk \'BEGIN { print ENVIRON["X"] }\'': 'other!secret',
    },
  },
  jq: {
    nature: 'reads',
    anyFlag: true,
    options: '--indent',
    flags: { '-L|--library-path': 'opaque' },
    with: { '-f|--from-file --run-tests': NOT_UNDERSTOOD },
    operands: ['read'],
    refine(call) {
      // These take two words, of which the second is a file for the last three.
      call.args.forEach(({ text }, index) => {
        const pair = /^--(arg|argjson|slurpfile|rawfile|argfile)$/.test(text)
          ? call.args.slice(index + 1, index + 3)
          : [];
        if (pair.some((word) => /^-\D/.test(word.text) || word.isGlob)) call.set(NOT_UNDERSTOOD);
        if (text.endsWith('file') && pair[1]) call.touch('read', pair[1]);
        call.operands = call.operands.filter((operand) => !pair.includes(operand));
      });
      checkFilter(call, call.operands.shift());
    },
    examples: {
      'jq -r --arg a b .env.name c': 'reads read:c',
      'jq -n env': 'other!secret',
      "jq -n '$#\nENV'": 'other!secret',
      'jq -n --rawfile a .env .': 'reads read:.env!secret',
    },
  },
  yq: {
    nature: 'reads',
    switches: '-r -P -e -n -C -M -N -c',
    options: '-o|--output-format -p|--input-format -I',
    with: { '-i|--inplace': { nature: 'edits', operands: ['write'] } },
    operands: ['read'],
    refine(call) {
      if (/^(e|eval|ea|eval-all)$/.test(call.operands[0]?.text ?? '')) call.operands.shift();
      const filter = call.operands.shift();
      checkFilter(call, filter);
      // Given one word, it may take that for the file.
      if (filter && call.operands.length === 0 && /^[^\s|]*\/|\.(ya?ml|json)$/.test(filter.text))
        call.operands = [filter];
      else if (filter && (mayExist(call, filter) || (call.operands.length === 0 && !call.surroundings.stdin)))
        call.guess(filter);
    },
    examples: {
      'yq .jobs a.yml': 'reads read:a.yml',
      'yq .key a.yml': 'reads read:a.yml',
      'yq -i .a=1 a.yml': 'edits write:a.yml',
    },
  },
};
