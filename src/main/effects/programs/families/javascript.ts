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
import { delegate, interpreter, isTaskName, namedTask, RUNNER } from '../runners.ts';

const STEERING: Record<string, Role> = {
  '--script-shell --node-options --userconfig --globalconfig --registry --git --shell': 'program',
};
const WHERE: Record<string, Role> = { '--prefix -C|--dir --cwd': 'chdir' };
const COMMON: Spec = {
  switches: '-s|--silent -r|--recursive --if-present --workspaces',
  options: '-w|--workspace -F|--filter',
  flags: { ...WHERE, ...STEERING },
};

const PACKAGE_RUNNER: Spec = {
  ...RUNNER,
  does: 'runs_package',
  switches: '-y|--yes --no-install',
  options: '-p|--package',
  flags: { '-c|--call': 'opaque', ...STEERING },
};

/** Naming a package brings in a stranger's code, so that is not covered by having allowed the bare install. */
const INSTALL: Spec = {
  ...COMMON,
  ...INSTALLS,
  operands: ['guess'],
  refine: (call) => call.set({ keep: call.operands.length > 0 ? 1 : 'exact' }),
};

const PACKAGE_MANAGER: Spec = {
  ...COMMON,
  keep: 'exact',
  subcommands: {
    'test|t': { ...COMMON, ...TASK },
    'run|run-script': namedTask(COMMON),
    'install|i add update|up': INSTALL,
    'ci uninstall|remove|rm dedupe prune': { ...COMMON, ...INSTALLS },
    'exec|x dlx': PACKAGE_RUNNER,
    'create init': { does: 'runs_package', keep: 'exact' },
    'ls|list why|explain root prefix': {
      ...LOOKS,
      anyFlag: false,
      switches: '--depth -g|--global --json --all -a --omit --prod --long',
      readsCwd: 'read',
    },
    'view|info outdated audit search': { ...COMMON },
    'publish unpublish deprecate owner access dist-tag': PUBLISHES,
    'config|c set login adduser link': CONFIGURES,
    'token get': SHOWS_SECRETS,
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

export const JAVASCRIPT: Family = {
  npm: {
    ...PACKAGE_MANAGER,
    examples: {
      'npm test -- --watch=false': 'task',
      'npm run lint:fix': 'task',
      'npm run deploy': 'other',
      'npm run build:publish': 'other',
      'npm test --script-shell=./x': 'other!runs_program',
      'npm ls --depth=0': 'reads read:.',
      'npm --version': 'reads',
      'npm exec -- rm -rf src': 'other edits!destroys_work write:src!destroys_work',
      'npm config set a b': 'other!gains_control',
    },
  },
  'pnpm yarn': {
    ...PACKAGE_MANAGER,
    otherSubcommand: BY_NAME,
    examples: { 'pnpm -F web build': 'task', 'yarn dev': 'other', 'yarn node': 'other other!once' },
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
        '-v': { nature: 'reads', does: 'looks' },
      },
    }),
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
  'tsc vue-tsc jest vitest mocha ava esbuild rollup webpack tsup stylelint oxlint knip': {
    ...TASK,
    flags: OUTPUTS,
    examples: { 'tsc --noEmit': 'task', 'node_modules/.bin/jest': 'task', 'tsc --outDir ../x': 'task write:~/x' },
  },
  'eslint prettier': {
    ...TASK,
    flags: { '-o|--output-file': 'write' },
    with: { '--fix -w|--write': { operands: ['write'] } },
    examples: { 'eslint src': 'task', 'prettier --write ../blog': 'task write:~/blog' },
  },
  'vite next nuxt astro biome playwright cypress turbo nx': {
    keep: 'exact',
    subcommands: { 'build lint check format test typecheck': { ...TASK, flags: OUTPUTS }, run: namedTask() },
    examples: { 'vite build': 'task', 'next dev': 'other' },
  },
};
