import { literal, type Argument } from '../../argument.ts';
import type { Invocation } from '../invocation.ts';
import { CONFIGURES, NOT_UNDERSTOOD, SHOWS_SECRETS, TASK, type Family, type Spec } from '../program.ts';
import { delegate } from '../runners.ts';

/** The tool needs no permission, and the command is judged as if it stood alone. */
function passThrough(call: Invocation, command: Argument[]) {
  const { words } = call.effect;
  call.set({ nature: 'free' });
  call.run(command).effect.prefixTool = words.slice(0, words.length - command.length);
}

/** The entry for a line that starts with one of the user's own prefix tools, each given as its words. */
export function ownPrefixTool(argv: Argument[], tools: readonly (readonly string[])[] = []): Spec | undefined {
  const matching = tools.filter((words) => words.every((word, at) => argv[at]?.text === word && !argv[at].computed));
  const length = Math.max(0, ...matching.map((words) => words.length));
  const command = argv.slice(length);
  // A flag here is the tool's own, and what it does is not known.
  if (length === 0 || !command[0] || command[0].text.startsWith('-')) return undefined;
  return { ownSyntax: true, refine: (call) => passThrough(call, command) };
}

/** rtk either runs these words as they are, or joins them for a shell, so both readings are judged. */
function runsJoined(call: Invocation) {
  const { args } = call;
  if (args.length === 0 || args[0]?.text.startsWith('-') || args.some((word) => word.computed ?? word.isGlob))
    return call.set(NOT_UNDERSTOOD);
  if (args.every(({ text }) => /^\w[\w@%+:,./-]*$|^[-./][\w@%+=:,./-]*$/.test(text))) return passThrough(call, args);
  call.set({ nature: 'free' });
  if (args.length > 1) call.run(args);
  call.shell(literal(args.map(({ text }) => text).join(' ')));
}

const withSubcommand = ({ subcommand, args }: Invocation) => (subcommand ? [subcommand, ...args] : args);

const RTK_PASSES_ON = `git gh glab aws psql docker kubectl helm terraform npx pnpm yarn bun bunx cargo go uv pip make
  dotnet ls tree find wc diff cat head tail rg curl wget tsc jest vitest prisma next prettier playwright ruff pytest mypy
  rspec rubocop phpunit golangci-lint`.replace(/\s+/g, ' ');

export const PREFIX_TOOLS: Family = {
  // Checked against rtk's source. It runs a command and shortens the output.
  rtk: {
    switches: '-v|--verbose --ultra-compact',
    subcommands: {
      [RTK_PASSES_ON]: { ownSyntax: true, refine: (call) => passThrough(call, withSubcommand(call)) },
      // It takes a word that it does not know for the name of a script.
      npm: {
        ownSyntax: true,
        refine: (call) =>
          /^(run|test|install|ci)$/.test(call.args[0]?.text ?? '')
            ? passThrough(call, withSubcommand(call))
            : delegate(call, withSubcommand(call)),
      },
      'test err summary proxy run': { ownSyntax: true, refine: runsJoined },
      'read json log': {
        nature: 'reads',
        switches: '-n|--line-numbers --keys-only',
        options: '-l|--level -m|--max-lines --tail-lines -d|--depth',
        operands: ['read'],
      },
      grep: {
        nature: 'reads',
        switches: '-n -i -w -v -r -E -F --context-only',
        options: '-m|--max -t|--file-type -A -B -C',
        operands: ['text', 'search'],
        refine: (call) => call.operands.length < 2 && call.touch('search', literal('.')),
      },
      gain: { nature: 'reads', switches: '-p|--project -g|--graph -H|--history -d|--daily -a|--all' },
      lint: TASK,
      env: SHOWS_SECRETS,
      // It edits the agent clients' hook settings.
      init: { ...CONFIGURES, onceOnly: true },
      trust: CONFIGURES,
    },
    // Any other word is one of its own commands or a program that it runs.
    otherSubcommand: { ownSyntax: true, refine: (call) => delegate(call, withSubcommand(call)) },
    examples: {
      'rtk git diff --stat': 'reads read:.',
      'rtk git push --force': 'other!destroys_work',
      'rtk test bun test': 'task',
      "rtk err 'ls; rm a'": 'reads list:. edits write:a',
      "rtk proxy cat '#' .env": 'reads read:# read:.env!secret reads',
      'rtk npm ls': 'other read:.',
      'rtk read .env': 'reads read:.env!secret',
      'rtk rm -rf src': 'other edits!destroys_work write:src!destroys_work',
      'rtk init -g': 'other!gains_control!once',
    },
  },
};
