// Checked against the help of Docker and Docker Compose.
import { literal, type Argument } from '../../argument.ts';
import { runEffect } from '../../run-effect.ts';
import type { Invocation } from '../invocation.ts';
import {
  CONFIGURES,
  DESTROYS,
  NOT_UNDERSTOOD,
  OPENS_A_SHELL,
  PUBLISHES,
  SHOWS_SECRETS,
  type Family,
  type Spec,
} from '../program.ts';
import { CHANGES_TARGET } from './common.ts';

/** A container can read a mounted folder, and change it unless the mount is read-only. */
function mount(call: Invocation, volume: Argument) {
  if (volume.computed) return call.set(NOT_UNDERSTOOD);
  const source = /(?:^|,)(?:source|src)=([^,]+)/.exec(volume.text)?.[1] ?? volume.text.split(':')[0] ?? '';
  if (!/^[./~]/.test(source)) return;
  call.touch('search', literal(source));
  if (!/[:,](ro|readonly)\b/.test(volume.text)) call.touch('writeTree', literal(source));
}

const IN_A_CONTAINER: Spec = {
  does: 'runs_container',
  runsProjectCode: true,
  sends: true,
  downloads: true,
  keep: 'exact',
  switches: '-i|--interactive -t|--tty -d|--detach --rm -T',
  options:
    '-v|--volume --mount -e|--env -w|--workdir -u|--user -p|--publish --name --entrypoint --platform --network|--net',
  flags: { '--env-file': 'read' },
  with: { '--privileged --cap-add --device --pid --security-opt --userns': CONFIGURES },
  operands: ['text'],
  refine(call) {
    for (const volume of call.values('-v', '--mount')) mount(call, volume);
    if (call.has('-i') || /^(\/bin\/)?(ba|z|a)?sh$/.test(call.args.at(-1)?.text ?? '')) call.set(OPENS_A_SHELL);
  },
};

/** A Dockerfile or a Compose file is the project's code, and what it starts has the network. */
const RUNS_PROJECT: Spec = { keep: 0, runsProjectCode: true, sends: true, downloads: true };

const BUILD: Spec = {
  ...RUNS_PROJECT,
  switches: '--no-cache --pull -q|--quiet --load',
  options: '-t|--tag --target --build-arg --platform --progress --label',
  flags: { '-f|--file': 'read', '-o|--output': 'write', '--secret --ssh': 'opaque' },
  with: { '-o|--output': CHANGES_TARGET, '--push': PUBLISHES },
};
const REMOVING: Record<string, Spec> = { 'rm|remove rmi prune': DESTROYS };

const shows = (switches = '', options = ''): Spec => ({
  nature: 'reads',
  switches: `-a|--all -q|--quiet --no-trunc ${switches}`,
  options: `--format -f|--filter ${options}`,
  operands: ['text'],
  // Podman takes its global flags after a subcommand too.
  flags: {
    '--runtime --conmon --hooks-dir --network-cmd-path --storage-opt --module --url --connection': 'program',
    '--cpu-profile --memory-profile --out --root --runroot --tmpdir': 'write',
  },
});
const LISTS = shows(
  '-l|--latest -s|--size -v|--verbose --digests --tree --no-stream --services',
  '-n|--last --status --since --until',
);
const LOGS: Spec = {
  ...shows(),
  switches: '-f|--follow -t|--timestamps --no-color --no-log-prefix',
  options: '-n|--tail --since --until --index',
};
/** Further words go to `ps`, which can print environments. */
const TOP: Spec = {
  ...shows(),
  refine: (call) => call.args.length > 1 && call.set({ nature: 'other', keep: 'exact' }),
};

const STATUS_FORMAT = /^(\{\{ ?(json )?\.(State|Name|Id|RestartCount|NetworkSettings)[\w.]* ?\}\}[ :]*)+$/;

/** A container's settings hold its environment, unless the format picks only its status. */
const INSPECTS: Spec = {
  nature: 'reads',
  options: '-f|--format',
  operands: ['text'],
  refine(call) {
    const formats = call.values('-f');
    const isStatus = formats.length > 0 && formats.every(({ text }) => STATUS_FORMAT.test(text));
    if (!isStatus || call.args.some(({ computed }) => computed)) call.set(SHOWS_SECRETS);
  },
};

const COMPOSE_CONFIG: Spec = {
  nature: 'reads',
  switches: '-q|--quiet --services --volumes --profiles',
  // In full, it prints the values from `.env`.
  refine(call) {
    const listsNames =
      call.args.length > 0 && call.args.every(({ text }) => /^(-q|--(quiet|services|volumes|profiles))$/.test(text));
    if (!listsNames) call.set(SHOWS_SECRETS);
  },
};

const COMPOSE: Spec = {
  options: '-p|--project-name --profile --project-directory --progress --ansi',
  flags: { '-f|--file --env-file': 'read' },
  with: { '-f|--file --env-file -p|--project-name --profile --project-directory --dry-run': CHANGES_TARGET },
  subcommands: {
    'ps ls images port version': LISTS,
    logs: LOGS,
    top: TOP,
    config: COMPOSE_CONFIG,
    up: {
      ...RUNS_PROJECT,
      switches: '-d|--detach --build --no-build --no-deps --no-color --no-recreate --quiet-pull --wait',
      options: '--pull -t|--timeout --wait-timeout',
      with: { '-V|--renew-anon-volumes': DESTROYS },
    },
    build: BUILD,
    'start stop restart': { keep: 0, options: '-t|--timeout' },
    pull: { keep: 0, downloads: true, switches: '-q|--quiet' },
    'run exec': IN_A_CONTAINER,
    down: { keep: 0, options: '-t|--timeout', with: { '-v|--volumes --rmi': DESTROYS } },
    'push publish': PUBLISHES,
    ...REMOVING,
  },
  otherSubcommand: { keep: 'exact' },
};

const CHANGES: Spec = { keep: 'exact' };

const COMMANDS: Record<string, Spec> = {
  'ps images ls|list version info port stats df events diff': LISTS,
  logs: LOGS,
  top: TOP,
  inspect: INSPECTS,
  'run exec create': IN_A_CONTAINER,
  attach: OPENS_A_SHELL,
  build: BUILD,
  pull: { does: 'installs', keep: 'exact' },
  push: PUBLISHES,
  imagetools: { subcommands: { create: PUBLISHES, inspect: { downloads: true } } },
  cp: {
    keep: 'exact',
    operands: ['text'],
    refine: (call) =>
      call.operands.forEach(
        (path, index) => !/^[^/]+:/.test(path.text) && call.touch(index === 0 ? 'search' : 'writeTree', path),
      ),
  },
  ...REMOVING,
};

/** The objects that are listed, inspected and removed, but not run. */
const objects = (subcommands: Record<string, Spec> = {}, otherSubcommand = CHANGES): Spec => ({
  subcommands: {
    ...subcommands,
    'ls|list ps services': LISTS,
    logs: LOGS,
    inspect: SHOWS_SECRETS,
    'rm|remove|down prune': DESTROYS,
  },
  otherSubcommand,
});

/** `docker container rm` is also `docker rm`. The short form needs no permission, but a deny of it holds. */
function addShortForm({ subcommands: [group, verb], args, line, effect, cwd }: Invocation) {
  if (!verb || (group !== 'container' && group !== 'image')) return;
  const short = [effect.loose.program, group === 'image' && verb === 'rm' ? 'rmi' : verb];
  line.effects.push({ ...runEffect([], [...short.map(literal), ...args], cwd), nature: 'free' });
}

export const DOCKER: Family = {
  'docker podman nerdctl': {
    needsOutside: true,
    flags: { '-H|--host -c|--context --config': 'program' },
    subcommands: {
      ...COMMANDS,
      compose: COMPOSE,
      'container image system builder buildx': { subcommands: COMMANDS, otherSubcommand: CHANGES },
      'volume stack service node secret config': objects(),
      network: objects({ 'inspect ls|list': LISTS }),
      manifest: { subcommands: { push: PUBLISHES, inspect: { downloads: true } }, otherSubcommand: CHANGES },
      context: objects({ show: LISTS }, CONFIGURES),
      plugin: objects({}, CONFIGURES),
      swarm: { subcommands: { 'join-token unlock-key': SHOWS_SECRETS, leave: DESTROYS }, otherSubcommand: CONFIGURES },
      login: { ...CONFIGURES, sends: true },
    },
    otherSubcommand: CHANGES,
    refineLast: addShortForm,
    examples: {
      'docker ps -a': 'reads',
      'docker ps --made-up': 'other',
      'docker context ls': 'reads',
      'docker context use remote': 'other!gains_control',
      'docker network inspect shop': 'reads',
      'docker inspect web': 'other!secret',
      "docker inspect -f '{{.State.Status}}' web": 'reads',
      "docker inspect -f '{{.Config.Env}}' web": 'other!secret',
      'docker compose config --services': 'reads',
      'docker compose config': 'other!secret',
      'docker stack rm shop': 'other!destroys_work',
      'docker compose -f dev.yml up -d': 'other read:dev.yml',
      'docker run --rm -v ~/.aws:/a:ro alpine ls': 'other search:~/.aws!secret',
      'docker run --privileged alpine ls': 'other!gains_control',
      'docker exec -it db sh': 'other!once',
      'docker system prune -af': 'other!destroys_work',
      'docker compose down -v': 'other!destroys_work',
    },
  },
  'docker-compose': { ...COMPOSE, needsOutside: true, examples: { 'docker-compose logs': 'reads' } },
};
