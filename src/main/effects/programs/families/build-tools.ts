import { CONFIGURES, INSTALLS, LOOKS, PUBLISHES, SHOWS_SECRETS, TASK, type Family } from '../program.ts';
import { delegate, isTaskName, namedTask, RUNNER } from '../runners.ts';

export const BUILD_TOOLS: Family = {
  'make gmake ninja': {
    ...namedTask(
      {
        switches: '-k -s -B -n',
        attached: '-j|--jobs',
        flags: { '-C|--directory': 'chdir', '-f|--file|--makefile -E|--eval': 'program' },
        operands: ['text'],
      },
      true,
    ),
    examples: {
      'make -j4 test lint': 'task',
      'make test deploy': 'other',
      'make test CC=./x': 'other!runs_program',
      'make -f /tmp/x test': 'other!runs_program',
    },
  },
  'just task rake': {
    ...namedTask(
      {
        flags: {
          '-d|--working-directory|--dir': 'chdir',
          '-f|--justfile -t|--taskfile --shell -c|--command --set -e -E -r': 'program',
        },
        with: { '-l|--list': { keep: 'exact' } },
      },
      true,
    ),
    examples: { 'just test': 'task', 'just --command id': 'other!runs_program' },
  },
  'gradle gradlew mvn mvnw sbt': {
    ...namedTask({ options: '--tests -pl', flags: { '-I|--init-script -b -f -s': 'program' } }, true),
    examples: { './gradlew test': 'task', 'mvn deploy': 'other' },
  },
  mise: {
    keep: 'exact',
    flags: { '-C|--cd': 'chdir' },
    subcommands: {
      'run|r': namedTask({ flagsFirst: true, flags: { '-C|--cd': 'chdir', '-s|--shell': 'program' } }),
      'exec|x': { flags: { '-c|--command': 'opaque' }, refine: (call) => delegate(call, call.afterDashes) },
      'ls|list current which version': LOOKS,
      tasks: { keep: 'exact' },
      'install|i use': { ...INSTALLS, needsOutside: true },
      'trust settings set': CONFIGURES,
      env: SHOWS_SECRETS,
    },
    otherSubcommand: {
      refine: (call) => call.subcommand && isTaskName(call.subcommand) && call.set({ nature: 'task' }),
    },
    examples: {
      'mise run test:integration': 'task',
      'mise run test ::: deploy': 'other!runs_program',
      'mise exec -- go test ./...': 'task',
      'mise trust': 'other!gains_control',
    },
  },
  'bundle composer': {
    keep: 'exact',
    subcommands: { exec: RUNNER, 'install update': INSTALLS, test: TASK },
    examples: { 'bundle exec rspec': 'task' },
  },
  nix: {
    needsOutside: true,
    downloads: true,
    keep: 'exact',
    subcommands: { build: TASK, 'run shell develop repl': { keep: 'exact' } },
    examples: { 'nix build .#shop': 'task' },
  },
  'dotnet swift zig mix bazel meson flutter dart xcodebuild': {
    keep: 'exact',
    subcommands: {
      'build test compile format analyze': { ...TASK, flags: { '-o|--output': 'write' } },
      'publish nuget': PUBLISHES,
    },
    examples: { 'dotnet test': 'task', 'dotnet run': 'other' },
  },
  'cc gcc g++ clang clang++ javac': {
    ...TASK,
    flags: { '-o': 'write', '-wrapper -B -fplugin': 'program' },
    examples: { 'gcc -o /tmp/a a.c': 'task write:/tmp/a' },
  },
  cmake: {
    keep: 'exact',
    with: { '--build': { nature: 'task' } },
    flags: { '-P': 'program' },
    examples: { 'cmake --build build': 'task' },
  },
  'ctest rspec rubocop phpunit shellcheck actionlint hadolint yamllint markdownlint': {
    ...TASK,
    examples: { 'shellcheck a.sh': 'task' },
  },
};
