import { literal, type Argument } from '../../argument.ts';
import type { Invocation } from '../invocation.ts';
import {
  CONFIGURES,
  INSTALLS,
  LOOKS,
  PUBLISHES,
  RUNS_A_PROGRAM,
  SHOWS_SECRETS,
  TASK,
  type Family,
  type Role,
  type Spec,
} from '../program.ts';
import { delegate, interpreter, namedTask, RUNNER } from '../runners.ts';
import { isTaskName } from '../tasks.ts';
import { loadsProjectCode } from '../versions.ts';

const STEERING: Record<string, Role> = {
  '--script-shell --node-options --userconfig --globalconfig --registry --git --shell': 'program',
};
const WHERE: Record<string, Role> = { '--prefix -C|--dir --cwd': 'chdir' };
const COMMON: Spec = {
  switches:
    '-s|--silent -r|--recursive --if-present --workspaces|-ws -q|--quiet --verbose --parallel --stream --bun -g|--global --workspace-root',
  options: '-w|--workspace -F|--filter --loglevel',
  flags: { ...WHERE, ...STEERING },
};

const TOOLS = 'tsc vue-tsc jest vitest mocha ava esbuild rollup webpack tsup stylelint oxlint knip';
const FORMATTERS = 'eslint prettier';
const FRAMEWORKS = 'vite next nuxt astro playwright cypress';

const PACKAGE_RUNNER: Spec = {
  ...RUNNER,
  refine: (call) => delegate(call, call.operands, `${TOOLS} ${FORMATTERS} ${FRAMEWORKS} biome turbo nx`.split(' ')),
  does: 'runs_package',
  switches: '-y|--yes --no-install',
  options: '-p|--package',
  flags: { '-c|--call': 'opaque', ...STEERING },
};

const INSTALL: Spec = { ...COMMON, ...INSTALLS, with: { '-g|--global --location': { needsOutside: true } } };

/** pnpm, yarn and bun run an unknown subcommand as a project script, so each lists its own reading subcommands. */
const LISTS: Spec = {
  ...LOOKS,
  anyFlag: false,
  switches: '--depth -g|--global --json --all -a --omit --prod --long',
  readsCwd: 'read',
  refine: (call) => loadsProjectCode(call) && call.set({ nature: 'other', does: 'runs_script' }),
};

/** A package of the configured registry, or one of its fields. A URL or a path would be fetched from elsewhere. */
const REGISTRY_NAME = /^(@[\w.-]+\/)?\w[\w.[\]-]*(@[\w.^~<>=*| -]+)?$/;

const ASKS_REGISTRY: Spec = {
  nature: 'reads',
  downloads: true,
  switches: '--json -l|--long -p|--parseable -a|--all -g|--global --omit --audit-level --production --depth',
  flags: STEERING,
  operands: ['text'],
  refine(call) {
    const isPlain = ({ text, computed }: Argument) => !computed && REGISTRY_NAME.test(text);
    if (!call.operands.every(isPlain)) call.set({ nature: 'other', keep: 'exact' });
  },
};

const PACKAGE_MANAGER: Spec = {
  ...COMMON,
  keep: 'exact',
  subcommands: {
    'test|t': { ...COMMON, ...TASK },
    'run|run-script': namedTask(COMMON),
    'install|i add update|up ci uninstall|remove|rm dedupe prune': INSTALL,
    'exec|x dlx': PACKAGE_RUNNER,
    'create init': { does: 'runs_package', keep: 'exact' },
    'view|info outdated audit search': { ...COMMON, downloads: true },
    'publish unpublish deprecate owner access dist-tag': PUBLISHES,
    'config|c set login adduser link': { ...CONFIGURES, needsOutside: true },
    'token get': { ...SHOWS_SECRETS, needsOutside: true },
    whoami: { needsOutside: true, downloads: true },
    'explore edit': RUNS_A_PROGRAM,
  },
};

/** pnpm, yarn and bun run a script, or an installed program, by its name alone. */
const BY_NAME: Spec = {
  ...COMMON,
  refine(call) {
    const name = call.subcommand;
    if (name && isTaskName(name)) call.set({ nature: 'task' });
    else if (name && /^(node|sh|bash|tsx|ts-node|zx|workspaces?)$/.test(name.text))
      delegate(call, [name, ...call.args]);
  },
};

const OUTPUTS: Record<string, Role> = {
  '--outDir --outFile --outdir --outfile --output-file --outputFile --out-dir --declarationDir --coverageDirectory':
    'write',
};

/** Every operand before `--` is a task, or `package#task`. */
const TURBO: Spec = {
  keep: 'exact',
  does: 'runs_script',
  switches: '--force --continue --parallel --affected --only --no-cache --no-daemon --no-color --color',
  options: '-F|--filter --concurrency --output-logs --log-order --log-prefix --env-mode --cache --ui',
  flags: { '--cwd': 'chdir', '--api --login': 'send', '--root-turbo-json': 'program' },
  operands: ['text'],
  refine(call) {
    const first = call.subcommand && call.subcommand.text !== 'run' ? [call.subcommand] : [];
    const names = [...first, ...call.operands.filter((operand) => !call.afterDashes.includes(operand))];
    if (names.length > 0 && names.every((name) => isTaskName({ ...name, text: name.text.replace(/^.*#/, '') })))
      call.set({ nature: 'task', does: 'runs_task' });
  },
};

/** The target is the subcommand, the middle of `run project:target:configuration`, or what follows `-t`. */
function nx(call: Invocation) {
  const { subcommand = literal(''), operands } = call;
  const named = /^(run-many|affected)$/.test(subcommand.text)
    ? operands
    : subcommand.text === 'run'
      ? operands.slice(0, 1).map((name) => ({ ...name, text: name.text.replace(/^[^:]*:/, '') }))
      : [subcommand];
  const targets = [...named, ...call.values('-t')].flatMap((name) =>
    name.text.split(',').map((text) => ({ ...name, text })),
  );
  const isTask = targets.length > 0 && targets.every(isTaskName);
  call.set({ keep: 'exact', ...(isTask ? { nature: 'task' } : { does: 'runs_script' }) });
}

export const JAVASCRIPT: Family = {
  npm: {
    ...PACKAGE_MANAGER,
    versionFlag: '-v',
    subcommands: {
      'install|i|in|add': INSTALL,
      'view|info|show|v outdated search': ASKS_REGISTRY,
      audit: { ...ASKS_REGISTRY, subcommands: { fix: INSTALL } },
      pkg: { subcommands: { get: { ...LISTS, refine: undefined } } },
      ...PACKAGE_MANAGER.subcommands,
      'ls|list why|explain root prefix': LISTS,
    },
    examples: {
      'npm test -- --watch=false': 'task',
      'npm run lint:fix': 'task',
      'npm run deploy': 'other',
      'npm run build:publish': 'other',
      'npm test --script-shell=./x': 'other!runs_program',
      'npm ls --depth=0': 'reads read:.',
      'npm --version': 'reads',
      'npm view @types/node@20 dist.tarball --json': 'reads',
      'npm view https://example.net/a.tgz': 'other',
      'npm view react --registry=https://example.net': 'other!runs_program',
      'npm audit': 'reads',
      'npm audit fix': 'other',
      'npm test -- --outputFile ../blog/a': 'task write:~/blog/a',
      'npm exec -- rm -rf src': 'other edits!destroys_work write:src!destroys_work',
      'npm config set a b': 'other!gains_control',
    },
  },
  pnpm: {
    ...PACKAGE_MANAGER,
    versionFlag: '-v',
    subcommands: { ...PACKAGE_MANAGER.subcommands, 'ls|list why root': LISTS },
    otherSubcommand: BY_NAME,
    examples: { 'pnpm -F web build': 'task', 'pnpm ls': 'reads read:.' },
  },
  yarn: {
    ...PACKAGE_MANAGER,
    versionFlag: '-v',
    subcommands: {
      ...PACKAGE_MANAGER.subcommands,
      why: LISTS,
      global: { ...INSTALLS, needsOutside: true },
      npm: { subcommands: { 'publish tag': PUBLISHES } },
    },
    // With no subcommand it installs.
    refine: (call) => call.set(INSTALLS),
    otherSubcommand: BY_NAME,
    examples: { 'yarn ls': 'other', 'yarn dev': 'other', 'yarn node': 'other other!once' },
  },
  bun: {
    ...PACKAGE_MANAGER,
    flags: { ...COMMON.flags, '-e|--eval -p|--print': 'text', '-r|--preload': 'program' },
    subcommands: { ...PACKAGE_MANAGER.subcommands, repl: { onceOnly: true, does: 'opens_shell' } },
    otherSubcommand: BY_NAME,
    examples: { 'bun test': 'task', 'bun x.ts': 'other' },
  },
  'npx bunx pnpx': {
    ...PACKAGE_RUNNER,
    examples: {
      'npx vitest run': 'task',
      'npx make test': 'other',
      'npx some-package': 'other',
      'npx -p evil vitest': 'other',
      'npx -c "rm a"': 'other!once?',
    },
  },
  'node nodejs tsx ts-node zx': {
    ...interpreter({
      inline: '-e|--eval -p|--print',
      flags: { '-r|--require --import --loader --experimental-loader': 'program', '--env-file': 'read' },
      with: {
        '--test': { nature: 'task', does: 'runs_task', keep: 'exact', operands: ['guess'] },
      },
    }),
    versionFlag: '-v',
    examples: {
      'node scripts/a.js': 'other read:scripts/a.js',
      'node -e "1"': 'other',
      node: 'other!once',
      'node -v': 'reads',
      'node --test': 'task',
      'node -r ./x a.js': 'other!runs_program read:a.js',
    },
  },
  deno: {
    keep: 'exact',
    subcommands: {
      'test lint fmt check': TASK,
      task: namedTask(),
      run: { does: 'runs_script', keep: 1 },
      eval: { does: 'runs_code', keep: 'exact' },
      repl: { onceOnly: true, does: 'opens_shell' },
    },
    refine: (call) => call.args.length === 0 && call.set({ onceOnly: true, does: 'opens_shell' }),
    examples: { 'deno test': 'task', deno: 'other!once' },
  },
  [TOOLS]: {
    ...TASK,
    options: '-t|--testNamePattern -g|--grep',
    flags: OUTPUTS,
    refine(call) {
      if (/^(init|serve|server|dev)$/.test(call.operands[0]?.text ?? '') || call.has('--serve', '--api', '--ui'))
        call.set({ nature: 'other' });
    },
    examples: { 'tsc --noEmit': 'task', 'node_modules/.bin/jest': 'task', 'tsc --outDir ../x': 'task write:~/x' },
  },
  [FORMATTERS]: {
    ...TASK,
    flags: { '-o|--output-file': 'write' },
    with: { '--fix -w|--write': { operands: ['write'] } },
    examples: { 'eslint src': 'task', 'prettier --write ../blog': 'task write:~/blog' },
  },
  [FRAMEWORKS]: {
    keep: 'exact',
    subcommands: { 'build lint check format test typecheck': { ...TASK, flags: OUTPUTS }, run: namedTask() },
    examples: { 'vite build': 'task', 'next dev': 'other' },
  },
  biome: {
    keep: 'exact',
    subcommands: {
      'lint check format ci': {
        ...TASK,
        options: '--reporter --only --skip --since',
        with: { '--write --fix --apply --apply-unsafe': { operands: ['write'] } },
      },
    },
    examples: { 'biome check src': 'task', 'biome format --write ../blog': 'task write:~/blog' },
  },
  turbo: {
    ...TURBO,
    subcommands: { run: TURBO },
    otherSubcommand: TURBO,
    examples: {
      'turbo run build test --filter web': 'task',
      'turbo web#lint -- a': 'task',
      'turbo run build deploy': 'other',
      'turbo build deploy': 'other',
    },
  },
  nx: {
    keep: 'exact',
    subcommands: {},
    otherSubcommand: { options: '-t|--target|--targets -c|--configuration --base --head --parallel', refine: nx },
    examples: {
      'nx test shop': 'task',
      'nx run shop:build': 'task',
      'nx run build:serve': 'other',
      'nx run-many -t lint deploy': 'other',
      'nx build shop -t deploy': 'other',
    },
  },
};
