import { literal, tokenOf, type Argument } from '../../argument.ts';
import type { Invocation } from '../invocation.ts';
import { CONFIGURES, NOT_UNDERSTOOD, RUNS_A_PROGRAM, type Role, type Spec, type Traits } from '../program.ts';
import { printsRemotes } from './git-config.ts';
import { READS } from './git-reading.ts';

export const DISCARDS: Traits = { nature: 'other', does: 'discards_work', sensitive: 'destroys_work' };
const OVERWRITES: Traits = { does: 'overwrites_remote', sensitive: 'destroys_work' };
export const TRANSPORT: Record<string, Role> = { '--upload-pack --receive-pack --exec': 'program' };

/** The command's permission covers a configured remote. A URL or a path on the line needs its own. */
function remote(call: Invocation, role: 'get' | 'send', address = call.values('--repo')[0] ?? call.operands[0]) {
  const isLocal = address && !address.computed && /^([./~]|file:)/.test(address.text);
  call.set(isLocal ? { needsOutside: false, downloads: false, sends: false } : { needsOutside: true });
  if (!address) return;
  const scpStyle = /^(?:[^@/]+@)?([^:/]{2,}):(?!\/\/)(.*)/.exec(address.text);
  if (address.computed && address.computed.origin.kind !== 'token') call.set(NOT_UNDERSTOOD);
  else if (address.text.includes('::')) call.set(RUNS_A_PROGRAM);
  else if (scpStyle) call.touch(role, literal(`ssh://${scpStyle[1]}/${scpStyle[2]}`));
  else if (address.text.includes('://')) call.touch(role, literal(address.text.replace(/^ssh:\/\/\w+@/, 'ssh://')));
  else if (/^[./~]/.test(address.text)) call.touch(role === 'get' ? 'read' : 'write', address);
}

/** The remote is the first operand, unless a flag that is not listed took that for its value, or there are several. */
function remotes(call: Invocation, role: 'get' | 'send') {
  remote(call, role);
  const mayBeLater = call.hasUnlistedFlag;
  for (const operand of mayBeLater ? call.operands.slice(1) : [])
    if (/:\/\/|::|^[^/:]+@[^/:{]+:|^[./~]/.test(operand.text)) remote(call, role, operand);
}

function fetch(call: Invocation) {
  remotes(call, 'get');
  // A forced refspec can overwrite a local branch.
  const isForced = ({ text }: Argument) =>
    /:(?!refs\/remotes\/)/.test(text) && (text.startsWith('+') || call.has('-f', '--force'));
  if (call.operands.slice(1).some(isForced)) call.set(DISCARDS);
}

const FETCH_OPTIONS = '--depth --deepen -j|--jobs';

const FETCHES: Spec = {
  does: 'fetches',
  operands: ['text'],
  options: FETCH_OPTIONS,
  flags: TRANSPORT,
  refine: fetch,
};

/** git takes a name that is no remote for the path of another repository. */
const isRemoteName = (call: Invocation, name: Argument) =>
  !name.computed &&
  /^\w[\w.-]*$/.test(name.text) &&
  (name.text === 'origin' || !call.place.machine.disk.kind(call.folderAt(name) ?? ''));

/** The subcommands that contact a remote. */
export const GIT_REMOTES: Record<string, Spec> = {
  remote: {
    ...READS,
    switches: '-v|--verbose',
    refine: (call) => call.has('-v') && printsRemotes(call),
    subcommands: {
      'get-url': { ...READS, switches: '--push --all', refine: printsRemotes },
      show: {
        ...READS,
        switches: '-n',
        needsOutside: true,
        downloads: true,
        refine(call) {
          printsRemotes(call);
          remote(call, 'get');
          if (call.operands.length > 1 || !call.operands.every((name) => isRemoteName(call, name)))
            call.set({ nature: 'other' });
        },
      },
      'update prune': { does: 'fetches', needsOutside: true, refine: printsRemotes },
    },
    otherSubcommand: CONFIGURES,
  },
  pull: {
    ...FETCHES,
    options: `${FETCH_OPTIONS} --shallow-since --shallow-exclude --negotiation-tip --refmap -o|--server-option
      --cleanup -s|--strategy -X|--strategy-option`,
  },
  'fetch ls-remote': {
    ...FETCHES,
    switches: `--all -p|--prune -t|--tags -n|--no-tags -q|--quiet -v|--verbose --dry-run --progress --unshallow --no-recurse-submodules
      -h|--heads --branches --refs --symref --exit-code --get-url`,
    refine(call) {
      fetch(call);
      // `ls-remote` prints the URL of its default remote.
      if (call.subcommand?.text === 'ls-remote') printsRemotes(call);
      // A refspec with a colon writes to a branch.
      const [name, ...refs] = call.operands;
      const writesBranch = refs.some((ref) => ref.text.includes(':') || (ref.computed && !tokenOf(ref)) || ref.isGlob);
      if ((!name || isRemoteName(call, name)) && !writesBranch)
        call.set({ nature: 'reads', writes: call.subcommand?.text === 'fetch' });
    },
  },
  push: {
    does: 'pushes',
    operands: ['text'],
    switches: '-u|--set-upstream --no-verify --tags --follow-tags --atomic -q|--quiet -v|--verbose',
    options: '--repo -o|--push-option',
    flags: TRANSPORT,
    with: { '-f|--force --force-with-lease --force-if-includes -d|--delete --mirror --prune': OVERWRITES },
    refine(call) {
      remotes(call, 'send');
      if (call.operands.slice(1).some(({ text }) => /^[+:]/.test(text))) call.set(OVERWRITES);
      if (call.operands.some(({ text }) => text.startsWith('+'))) call.effect.loose.flags.push('--force', '-f');
      // A deny that names a branch also holds for `HEAD:main`.
      call.effect.loose.operands.push(
        ...call.operands.slice(1).map(({ text }) => text.replace(/^\+?(.*:)?(refs\/heads\/)?/s, '')),
      );
    },
  },
  clone: {
    does: 'fetches',
    options: '--depth -b|--branch -o|--origin --filter',
    flags: { ...TRANSPORT, '-u -c|--config --template --separate-git-dir': 'program' },
    operands: ['text', 'write'],
    refine(call) {
      remote(call, 'get');
      if (call.operands.length === 1) call.touch('write', literal('.'));
    },
  },
};
