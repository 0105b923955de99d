import { literal } from '../../argument.ts';
import type { Invocation } from '../invocation.ts';
import { CONFIGURES, INSTALLS, LOOKS, OPENS_A_SHELL, PUBLISHES, TASK, type Family, type Spec } from '../program.ts';
import { delegate, interpreter, RUNNER } from '../runners.ts';
import { checkArgumentFiles, isTaskName } from '../tasks.ts';

const INSTALL: Spec = {
  ...INSTALLS,
  with: { '--user --system --break-system-packages': { needsOutside: true } },
  flags: { '-r|--requirement': 'read', '-t|--target': 'write', '-i|--index-url --extra-index-url': 'get' },
};
const PIP: Spec = {
  keep: 'exact',
  subcommands: {
    'install uninstall download wheel': INSTALL,
    'list show freeze check': {
      ...LOOKS,
      anyFlag: false,
      switches: '--format -f -v --local --user',
      with: { '-o|--outdated': { downloads: true } },
    },
    index: { downloads: true },
    config: CONFIGURES,
  },
};

/** tox and nox run the project's default environments, or those that are named. */
function environments(call: Invocation) {
  const operands = call.operands.filter((operand) => !call.afterDashes.includes(operand));
  const named = [
    ...call.values('-e', '-s'),
    ...operands.slice(Number(/^(r|run|p|run-parallel)$/.test(operands[0]?.text ?? ''))),
  ];
  const isCheck = (text: string) =>
    /^(py(py)?[\d.]*|\d\.\d+|mypy|flake8|ruff|typing|style)$/.test(text) || isTaskName(literal(text));
  // Without a name, nox runs every session that the project defines.
  if (named.length === 0 && call.effect.loose.program.endsWith('nox')) return;
  if (named.every(({ text }) => text.split(',').every(isCheck)) && !call.hasUnlistedFlag)
    call.set({ nature: 'task', does: 'runs_task' });
}

export const PYTHON: Family = {
  'python py pypy': {
    ...interpreter({
      inline: '-c',
      switches: '-u -B -I -O -q -s -S -E -m -3',
      options: '-W -X',
      with: { '-i': { onceOnly: true, does: 'opens_shell' } },
      refine: (call) => call.has('-m') && delegate(call),
    }),
    versionFlag: '-V',
    examples: {
      'python3 tool.py a': 'other read:tool.py',
      'python3.12 -m pytest -q': 'task',
      'python -c "print(1)"': 'other',
      'python3 - <<E\nprint(1)\nE': 'other!once',
      'python --version': 'reads',
      'py -3 -m pytest': 'task',
    },
  },
  pip: { ...PIP, examples: { 'pip3 list': 'reads', 'pip install -r requirements.txt': 'other read:requirements.txt' } },
  pipx: {
    keep: 'exact',
    subcommands: {
      run: { ...RUNNER, does: 'runs_package', options: '--spec' },
      'install upgrade inject uninstall': { ...INSTALLS, needsOutside: true },
    },
    examples: { 'pipx run make test': 'other' },
  },
  'uv poetry pdm pipenv hatch conda': {
    keep: 'exact',
    flags: { '--directory --project': 'chdir' },
    subcommands: {
      run: { ...RUNNER, options: '--with --python -p --extra --group -n' },
      pip: PIP,
      'sync lock install add remove create': INSTALLS,
      build: TASK,
      publish: PUBLISHES,
      shell: { onceOnly: true, does: 'opens_shell' },
      tool: {
        keep: 'exact',
        subcommands: {
          'install upgrade uninstall': { ...INSTALLS, needsOutside: true },
          run: { does: 'runs_package', keep: 'exact' },
        },
      },
    },
    examples: { 'uv run pytest': 'task', 'poetry run python': 'other other!once', 'uv sync': 'other' },
  },
  uvx: { ...RUNNER, does: 'runs_package', options: '--from --with', examples: { 'uvx some-package': 'other' } },
  'pytest unittest mypy pyright flake8 pylint': {
    ...TASK,
    options: '-k -m',
    flags: { '--junitxml --junit-xml --log-file': 'write', '--basetemp': 'deleteTree' },
    with: { '--pdb --trace': OPENS_A_SHELL },
    refine: checkArgumentFiles,
    examples: {
      'pytest -k total tests': 'task',
      'pytest --cov-report=html:../blog': 'task write:~/blog',
      'pytest --pastebin=all': 'other send:--pastebin=all?',
      'pytest --version': 'task',
      'pytest --basetemp=src': 'task!destroys_work write:src!destroys_work',
    },
  },
  'tox nox': {
    keep: 'exact',
    does: 'runs_script',
    switches: '-q|--quiet -v|--verbose -r|--recreate -R',
    options: '-e -s|--session|--sessions',
    attached: '-p|--parallel',
    flags: { '-c|--conf -f|--noxfile -x|--override': 'program' },
    refine: environments,
    examples: {
      tox: 'task',
      nox: 'other',
      'tox run -e py312,lint -- -k a': 'task',
      'tox -e release': 'other',
      'nox -s tests deploy': 'other',
      'tox exec -- rm -rf ../blog': 'other',
    },
  },
  'black isort': {
    ...TASK,
    operands: ['write'],
    options: '-l|--line-length --profile',
    examples: { 'black src': 'task write:src' },
  },
  ruff: {
    keep: 'exact',
    subcommands: {
      check: { ...TASK, options: '--select --ignore', with: { '--fix': { operands: ['write'] } } },
      format: { ...TASK, operands: ['write'] },
    },
    examples: { 'ruff check .': 'task' },
  },
  twine: { ...PUBLISHES, examples: { 'twine upload dist': 'other' } },
};
