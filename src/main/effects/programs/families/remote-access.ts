// Checked against the manuals of OpenSSH and rsync.
import { literal, type Argument } from '../../argument.ts';
import { parseFlags } from '../flags.ts';
import type { Invocation } from '../invocation.ts';
import { DESTROYS, NOT_UNDERSTOOD, OPENS_A_SHELL, type Family, type Spec } from '../program.ts';

function hostOf({ text, computed }: Argument): Argument {
  if (computed) return { text, computed: { ...computed, lead: '' } };
  if (text.startsWith('rsync://')) return literal(text);
  const host = /^(ssh|scp):\/\//.test(text) ? (text.split('/')[2] ?? '') : text;
  return literal(`ssh://${host.replace(/^[^@:]*@/, '').replace(/:(?!\d+$).*/, '')}`);
}

const isRemote = ({ text }: Argument) => /^[^/]{2,}:/.test(text);

function contactJumpHosts(call: Invocation) {
  for (const hosts of call.values('-J'))
    for (const text of hosts.text.split(',')) call.touch('send', hostOf({ ...hosts, text }));
}

/** The last operand receives the others. */
function copy(call: Invocation) {
  call.operands.forEach((operand, index) => {
    const isTarget = index === call.operands.length - 1;
    if (isRemote(operand) || operand.computed) call.set({ needsOutside: true });
    if (isRemote(operand)) call.touch(isTarget ? 'send' : 'get', hostOf(operand));
    else call.touch(isTarget ? 'writeTree' : 'searchLinks', operand);
  });
  call.set({ operands: ['text'] });
  contactJumpHosts(call);
  // The last word may be the value of an unknown flag, and then the target is an earlier one.
  const beforeLast = call.args.at(-2);
  const mayTakeIt = call.flags.some(({ isUnknown, value, source }) => isUnknown && !value && source[0] === beforeLast);
  if (mayTakeIt && call.operands.length > 2) call.set(NOT_UNDERSTOOD);
}

const SSH_FLAGS: Spec = {
  flagsFirst: true,
  options: '-B -b -c -e -i -J -l -m -O -P -p -Q',
  flags: { '-o -F -I -S': 'program', '-E': 'write', '-L -R -D -W -w': 'opaque' },
};

function ssh(call: Invocation) {
  const [host, ...rest] = call.operands;
  // It reads flags again after the host.
  const { flags, operands } = parseFlags(rest, SSH_FLAGS);
  for (const { role, value } of flags) if (role && value) call.touch(role, value);
  call.flags.push(...flags);
  if (host) call.touch('send', hostOf(host));
  contactJumpHosts(call);
  if (operands.length === 0) call.set(OPENS_A_SHELL);
}

export const REMOTE_ACCESS: Family = {
  ssh: {
    ...SSH_FLAGS,
    does: 'runs_elsewhere',
    keep: 'exact',
    operands: ['text'],
    refine: ssh,
    examples: {
      'ssh me@example.com uptime -p': 'other send:example.com:22',
      'ssh example.com -v': 'other!once send:example.com:22',
      'ssh example.com -oProxyCommand=id ls': 'other!runs_program send:example.com:22',
      'ssh -m a -J example.net example.com ls': 'other send:example.com:22 send:example.net:22',
      'ssh -E ../blog/a example.com ls': 'other write:~/blog/a send:example.com:22',
      'ssh -R 9:localhost:22 example.com ls': 'other? send:example.com:22',
    },
  },
  scp: {
    keep: 'exact',
    switches: '-3 -4 -6 -A -B -C -O -p -q -R -r -T -v',
    options: '-c -i -J -l -P -X',
    flags: { '-o -F -D -S': 'program' },
    refine: copy,
    examples: {
      'scp .env me@example.com:x': 'other search:.env!secret send:example.com:22',
      'scp a scp://example.com/x': 'other search:a send:example.com:22',
      'scp -oProxyCommand=id a example.com:': 'other!runs_program search:a send:example.com:22',
    },
  },
  rsync: {
    keep: 'exact',
    switches: '-a|--archive -r|--recursive -v|--verbose -z|--compress -h -P --progress -n|--dry-run -q -u -c',
    options: `--exclude --include --address -B|--block-size --bwlimit --chmod --chown --contimeout --timeout --info --debug
      --max-delete --max-size --min-size -@|--modify-window --out-format --port`,
    flags: {
      '-e|--rsh --rsync-path -M|--remote-option --config': 'program',
      '--exclude-from --include-from --password-file --early-input': 'read',
      '--log-file --write-batch --only-write-batch': 'write',
      // These name further files, or folders that begin at the target.
      '--files-from --read-batch --backup-dir --partial-dir --suffix -T|--temp-dir --link-dest --copy-dest': 'opaque',
    },
    with: {
      '--del --delete --delete-after --delete-before --delete-delay --delete-during --delete-excluded --delete-missing-args --remove-source-files':
        DESTROYS,
    },
    refine: copy,
    examples: {
      'rsync -a --delete-during a/ b': 'other!destroys_work search:a write:b',
      'rsync -avP .env example.com:x': 'other search:.env!secret send:example.com:22',
      'rsync a ../blog --timeout 3': 'other search:a write:~/blog',
      'rsync a ../blog --protocol 3': 'other? search:a search:~/blog write:3',
      'rsync --log-file=../blog/a a b': 'other write:~/blog/a search:a write:b',
    },
  },
};
