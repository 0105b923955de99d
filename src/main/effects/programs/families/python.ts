import { CONFIGURES, INSTALLS, LOOKS, PUBLISHES, TASK, type Family, type Spec } from '../program.ts';
import { delegate, interpreter, RUNNER } from '../runners.ts';

const INSTALL: Spec = {
  ...INSTALLS,
  with: { '--user --system --break-system-packages': { needsOutside: true } },
  flags: { '-r|--requirement': 'read', '-t|--target': 'write', '-i|--index-url --extra-index-url': 'get' },
};
const PIP: Spec = {
  keep: 'exact',
  subcommands: {
    'install uninstall download': INSTALL,
    'list show freeze check': { ...LOOKS, anyFlag: false, switches: '--format -f -v --outdated --local --user' },
    config: CONFIGURES,
  },
};

export const PYTHON: Family = {
  'python py pypy': {
    ...interpreter({
      inline: '-c',
      switches: '-u -B -I -O -q -s -S -E -m',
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
      'sync lock install add remove': INSTALLS,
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
  'pytest unittest tox nox mypy pyright flake8 pylint': {
    ...TASK,
    options: '-k -m',
    flags: { '--junitxml --junit-xml': 'write', '--basetemp': 'deleteTree' },
    examples: {
      'pytest -k total tests': 'task',
      'pytest --basetemp=src': 'task!destroys_work write:src!destroys_work',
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
