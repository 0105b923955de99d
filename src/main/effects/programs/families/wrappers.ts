import { computed, hasKnownLines, isNumber, leadOf, literal, type Argument, type Origin } from '../../argument.ts';
import type { Invocation } from '../invocation.ts';
import { NOT_UNDERSTOOD, OPENS_A_SHELL, SHOWS_SECRETS, type Family } from '../program.ts';
import { passOutputOn, RUNNER, splitAssignments, wrapper } from '../runners.ts';

function xargs(call: Invocation) {
  const { stdin } = call.surroundings;
  const isTraceable = !call.has('-a', '-d') && stdin !== undefined && hasKnownLines(stdin);
  const item: Argument = { ...(isTraceable && stdin ? stdin : computed('…')), text: '…', isSecret: stdin?.isSecret };
  const grouping = call.flags.filter(({ spellings }) => /^-[IinL]$/.test(spellings[0] ?? ''));
  const markerAt = grouping.findIndex(({ spellings }) => /^-[Ii]$/.test(spellings[0] ?? ''));
  const [replacing, ...later] = markerAt < 0 ? [] : grouping.slice(markerAt);
  const marker = replacing && (replacing.value?.text ?? '{}');
  // Versions differ on whether a later one of these flags cancels the marker.
  if (replacing?.value?.computed || later.some(({ spellings, value }) => spellings[0] !== '-n' || value?.text !== '1'))
    call.set(NOT_UNDERSTOOD);
  const placed = (word: Argument): Argument => {
    const at = word.text.indexOf(marker ?? '');
    if (at < 0) return word;
    if (word.text === marker) return { ...item, text: marker };
    const tail = word.text.slice(at).replaceAll(marker ?? '', '');
    const isToken = item.computed?.origin.kind === 'token' && !word.computed && at > 0;
    const origin: Origin = isToken ? { kind: 'token', tail, ofDigits: isNumber(item) } : { kind: 'unknown' };
    return { text: word.text, computed: { lead: leadOf(word).slice(0, at), origin } };
  };
  const argv = call.operands.length > 0 ? call.operands : [literal('echo')];
  const appended = item.computed ? { ...item, computed: { ...item.computed, splits: !isTraceable } } : item;
  call.run(marker === undefined ? [...argv, appended] : argv.map(placed), { stdin: undefined });
}

function env(call: Invocation) {
  const [assignments, argv] = splitAssignments(call.operands);
  if (argv.length === 0) return call.set(SHOWS_SECRETS);
  const unset = call.values('-u').map(({ text }) => ({ name: text, value: literal('') }));
  passOutputOn(call, call.run(argv, { assignments: [...call.surroundings.assignments, ...unset, ...assignments] }));
}

export const WRAPPERS: Family = {
  'timeout gtimeout': {
    ...wrapper({ switches: '--foreground --preserve-status -v|--verbose', options: '-k|--kill-after -s|--signal' }, 1),
    examples: { 'timeout -k 2 10 cat a': 'reads read:a', './timeout 1 cat a': 'other reads read:a' },
  },
  time: {
    ...wrapper({ switches: '-p -v -l', options: '-f|--format', flags: { '-o|--output': 'write' } }),
    examples: { '/usr/bin/time -o out cat a': 'write:out reads read:a' },
  },
  'nice ionice': { ...wrapper({ options: '-n|--adjustment -c' }), examples: { 'nice -n 5 cat a': 'reads read:a' } },
  'nohup setsid chronic caffeinate builtin noglob nocorrect busybox': {
    ...wrapper(),
    examples: { 'nohup cat a': 'reads read:a' },
  },
  stdbuf: { ...wrapper({ options: '-i -o -e' }), examples: { 'stdbuf -oL cat a': 'reads read:a' } },
  exec: {
    ...wrapper({ switches: '-c -l', flags: { '-a': 'opaque' } }),
    examples: { 'exec cat a': 'reads read:a', 'exec bash': 'other!once' },
  },
  command: {
    nature: 'free',
    flagsFirst: true,
    switches: '-p -v -V',
    operands: ['text'],
    refine: (call) =>
      call.has('-v', '-V') ? call.set({ nature: 'reads' }) : call.operands.length > 0 && call.run(call.operands),
    examples: { 'command -v rm': 'reads', 'command rm a': 'edits write:a' },
  },
  env: {
    nature: 'free',
    flagsFirst: true,
    options: '-u|--unset',
    flags: { '-C|--chdir': 'chdir', '-S|--split-string': 'opaque' },
    // An empty environment would also drop the run token that a child agent must inherit.
    with: { '-i|--ignore-environment': { nature: 'other', keep: 'exact' } },
    operands: ['text'],
    refine: env,
    examples: {
      'env CI=1 cat a': 'reads read:a',
      'env -C src cat a': 'reads read:src/a',
      env: 'other!secret',
      'env LD_PRELOAD=x.so ls': 'other!runs_program list:.',
    },
  },
  xargs: {
    nature: 'free',
    flagsFirst: true,
    switches: '-0|--null -r|--no-run-if-empty -t|--verbose',
    options: '-I -n|--max-args -P|--max-procs -L -s -d|--delimiter',
    attached: '-i|--replace',
    flags: { '-a|--arg-file': 'read' },
    operands: ['text'],
    refine: xargs,
    examples: {
      'git ls-files | xargs cat': 'reads read:. reads search:.',
      'cat list | xargs cat': 'reads read:list reads read:…?',
      'ls | xargs -I {} rm dist/{}': 'reads list:. edits write:dist/{}?',
    },
  },
  'sudo doas pkexec': {
    does: 'runs_as_admin',
    runsProjectCode: false,
    sensitive: 'gains_control',
    flagsFirst: true,
    options: '-u|--user -g|--group -p -h -C',
    flags: { '-D|--chdir': 'chdir' },
    operands: ['text'],
    refine(call) {
      const [assignments, argv] = splitAssignments(call.operands);
      if (argv.length === 0) call.set(OPENS_A_SHELL);
      else call.run(argv, { assignments });
    },
    examples: { 'sudo -u root rm a': 'other!gains_control edits write:a', 'sudo -i': 'other!gains_control!once' },
  },
  watch: {
    nature: 'free',
    flagsFirst: true,
    switches: '-d -t -c -g',
    options: '-n|--interval',
    operands: ['text'],
    refine(call) {
      if (call.operands.some((word) => word.computed ?? word.isGlob)) call.set(NOT_UNDERSTOOD);
      call.shell(literal(call.operands.map(({ text }) => text).join(' ')));
    },
    examples: { "watch -n 1 'cat a'": 'reads read:a' },
  },
  'strace ltrace valgrind xvfb-run dotenv cross-env direnv unbuffer': {
    ...RUNNER,
    examples: { 'valgrind rm a': 'other write:a' },
  },
  'parallel flock chroot unshare nsenter hyperfine entr concurrently npm-run-all taskset chrt rlwrap watchexec nodemon repeat':
    {
      ...NOT_UNDERSTOOD,
      operands: ['text'],
      // Their syntaxes differ, so each early operand is tried as a command, for deny rules to match.
      refine: (call) =>
        call.operands
          .slice(0, 3)
          .forEach((word) =>
            word.text.includes(' ') ? call.shell(word) : call.run(call.args.slice(call.args.indexOf(word))),
          ),
      examples: { "hyperfine 'rm a'": 'other? edits write:a' },
    },
};
