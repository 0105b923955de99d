import { PROFILES } from '../../../clients/profiles.ts';
import type { Argument } from '../../argument.ts';
import type { Invocation } from '../invocation.ts';
import { NOT_UNDERSTOOD, looksOnlyWith, OPENS_A_SHELL, type Family } from '../program.ts';
import { interpreter, readingInput } from '../runners.ts';

/** `+n` undoes `-n`, and a wildcard may match a file of that name. */
const mayTurnOffFlag = (word?: Argument) =>
  word && (word.text.startsWith('+') || (word.isGlob && !/^[\w./~]|\.\w+$/.test(word.text)));

function shell(call: Invocation) {
  const [first] = call.operands;
  call.line.isTraced ||= call.has('-x', '-o');
  const { stdin } = call.surroundings;
  if (call.has('-c') && first) {
    call.set({ nature: 'free', operands: ['text'] });
    call.shell(first);
  } else if (!first && stdin && call.has('-n') && !call.has('-i', '-l')) {
    call.set({ nature: 'reads', does: 'looks' });
  } else if (!first || call.has('-s') || /^(-|\/dev\/.*)$/.test(first.text)) {
    // Even a known script on standard input can be read differently, since its own commands read that input too.
    if (stdin && stdin.computed?.origin.kind !== 'paths' && !/^(input|…)$/.test(stdin.text)) call.shell(stdin);
    call.set(readingInput(call));
  } else if (first.computed) call.set(NOT_UNDERSTOOD);
  else if (call.has('-n')) call.set({ nature: 'reads', does: 'looks' });
}

const clientPrograms = (withHarmlessHelp: boolean) =>
  PROFILES.filter(({ hasHarmlessHelp = false }) => hasHarmlessHelp === withHarmlessHelp)
    .map(({ program }) => program)
    .join(' ');

export const SHELLS: Family = {
  'sh bash zsh dash ksh ash': {
    does: 'runs_script',
    flagsFirst: true,
    switches: '-c -s -n -e -u -x -v -l|--login --norc --noprofile',
    options: '-o',
    flags: { '--rcfile|--init-file -O': 'program' },
    with: { '-i': OPENS_A_SHELL },
    keep: 1,
    operands: ['read', 'guess'],
    refine(call) {
      if (
        call.values('-o').some(({ text }) => !/^(pipefail|errexit|nounset|xtrace)$/.test(text)) ||
        mayTurnOffFlag(call.operands[0])
      )
        call.set(NOT_UNDERSTOOD);
      shell(call);
    },
    examples: {
      "bash -lc 'cat a'": 'reads read:a',
      'bash scripts/x.sh': 'other read:scripts/x.sh',
      'bash -n x.sh': 'reads read:x.sh',
      "bash -n <<< 'rm a'": 'reads',
      "bash -n -i <<< 'rm a'": 'other!once edits write:a',
      'bash -n': 'other!once',
      'bash -n *.sh': 'reads search:.',
      'bash -n ?n x.sh': 'other? search:.',
      bash: 'other!once',
      "echo 'rm a' | sh": 'reads other!once edits write:a',
      'sh -c "$X"': 'other? other?',
    },
  },
  'source .': {
    does: 'runs_script',
    keep: 1,
    flagsFirst: true,
    operands: ['read', 'guess'],
    refine: (call) =>
      (call.operands[0]?.computed ?? call.operands[0]?.text.startsWith('/dev/')) && call.set(NOT_UNDERSTOOD),
    examples: { 'source .venv/bin/activate': 'other read:.venv/bin/activate', '. <(cat a)': 'reads read:a other?' },
  },
  'fish csh tcsh nu cmd wsl': {
    ...NOT_UNDERSTOOD,
    onceOnly: true,
    examples: { 'fish -c date': 'other!once?' },
  },
  'su screen tmux': { ...OPENS_A_SHELL, needsOutside: true, examples: { 'tmux send-keys ls Enter': 'other!once' } },
  'script expect irb ipython vi vim nvim nano emacs ed ex less more gdb lldb': {
    ...OPENS_A_SHELL,
    examples: { 'vim a': 'other!once' },
  },
  [clientPrograms(true)]: {
    callsService: true,
    ...looksOnlyWith(/^(--help|-h|--version)$/, OPENS_A_SHELL),
    examples: { 'claude --help': 'reads', 'claude --bare -p go': 'other!once', 'claude -p --help': 'other!once' },
  },
  [clientPrograms(false)]: {
    callsService: true,
    ...OPENS_A_SHELL,
    examples: { 'gemini -p go': 'other!once' },
  },
  'perl ruby': {
    ...interpreter({
      inline: '-e -E',
      switches: '-n -p -w -a -l',
      attached: '-i -M -I -F',
      options: '-r',
      refine: (call) => call.has('-i') && call.set({ operands: call.has('-e', '-E') ? ['write'] : ['read', 'write'] }),
    }),
    examples: { "perl -pi -e 's/a/b/' a": 'other write:a', 'ruby x.rb': 'other read:x.rb', ruby: 'other!once' },
  },
  'php lua rscript julia osascript tclsh groovy elixir': {
    ...interpreter({ inline: '-r -e' }),
    examples: { "php -r 'echo 1;'": 'other' },
  },
  java: { keep: 'exact', versionFlag: '-version', examples: { 'java -jar a.jar': 'other' } },
};
