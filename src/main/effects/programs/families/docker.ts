import { literal, type Argument } from '../../argument.ts';
import type { Invocation } from '../invocation.ts';
import {
  CONFIGURES,
  DESTROYS,
  LOOKS,
  NOT_UNDERSTOOD,
  OPENS_A_SHELL,
  PUBLISHES,
  SHOWS_SECRETS,
  type Family,
  type Spec,
} from '../program.ts';

/** A mounted folder is the container's to read and, unless it is read-only, to change. */
function mount(call: Invocation, volume: Argument) {
  if (volume.computed) return call.set(NOT_UNDERSTOOD);
  const source = /(?:^|,)(?:source|src)=([^,]+)/.exec(volume.text)?.[1] ?? volume.text.split(':')[0] ?? '';
  if (!/^[./~]/.test(source)) return;
  call.touch('search', literal(source));
  if (!/[:,](ro|readonly)\b/.test(volume.text)) call.touch('writeTree', literal(source));
}

const IN_A_CONTAINER: Spec = {
  does: 'runs_container',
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

const BUILD: Spec = {
  options: '-t|--tag --target --build-arg --platform',
  flags: { '-f|--file': 'read', '-o|--output': 'write', '--secret --ssh': 'opaque' },
  with: { '--push': PUBLISHES },
};
const REMOVING: Record<string, Spec> = { 'rm|remove rmi prune': DESTROYS };

/** Podman takes its global flags after a subcommand too, and `top` hands its words to `ps`. */
const SHOWS: Spec = {
  ...LOOKS,
  flags: {
    '--runtime --conmon --hooks-dir --network-cmd-path --storage-opt --module --url --connection': 'program',
    '--cpu-profile --memory-profile --out --root --runroot --tmpdir': 'write',
  },
};
const TOP: Spec = { ...SHOWS, refine: (call) => call.args.length > 1 && call.set({ nature: 'other', keep: 'exact' }) };

const COMPOSE: Spec = {
  keep: 'exact',
  options: '-p|--project-name --profile',
  flags: { '-f|--file --env-file': 'read' },
  subcommands: {
    'ps logs ls images top version': SHOWS,
    config: SHOWS_SECRETS,
    'run exec': IN_A_CONTAINER,
    down: { with: { '-v|--volumes --rmi': DESTROYS } },
    push: PUBLISHES,
    ...REMOVING,
  },
};

const COMMANDS: Record<string, Spec> = {
  'ps images ls|list logs version info port stats df': SHOWS,
  top: TOP,
  // A container's settings hold its environment.
  inspect: SHOWS_SECRETS,
  'run exec create': IN_A_CONTAINER,
  attach: OPENS_A_SHELL,
  build: BUILD,
  push: PUBLISHES,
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

export const DOCKER: Family = {
  'docker podman nerdctl': {
    needsOutside: true,
    keep: 'exact',
    flags: { '-H|--host -c|--context --config': 'program' },
    subcommands: {
      ...COMMANDS,
      compose: COMPOSE,
      'container image volume network system builder buildx': { keep: 'exact', subcommands: COMMANDS },
      'login context plugin': CONFIGURES,
    },
    examples: {
      'docker ps -a': 'reads',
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
