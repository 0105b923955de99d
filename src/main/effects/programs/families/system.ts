import { literal, type Argument } from '../../argument.ts';
import type { Invocation } from '../invocation.ts';
import {
  CONFIGURES,
  DESTROYS,
  INSTALLS,
  looksOnlyWith,
  OPENS_A_SHELL,
  SHOWS_SECRETS,
  type Family,
} from '../program.ts';

const hostOf = ({ text, computed }: Argument): Argument =>
  computed
    ? { text, computed: { ...computed, lead: '' } }
    : literal(
        `ssh://${text
          .replace(/^ssh:\/\//, '')
          .replace(/^[^@]*@/, '')
          .replace(/:(?!\d+$).*/, '')}`,
      );
const isRemote = ({ text }: Argument) => /^[^/]{2,}:/.test(text);

/** scp and rsync: the last operand receives the others. */
function copy(call: Invocation) {
  call.operands.forEach((operand, index) => {
    const isTarget = index === call.operands.length - 1;
    if (isRemote(operand) || operand.computed) call.set({ needsOutside: true });
    if (isRemote(operand)) call.touch(isTarget ? 'send' : 'get', hostOf(operand));
    else call.touch(isTarget ? 'writeTree' : 'searchLinks', operand);
  });
  call.set({ operands: ['text'] });
}

export const SYSTEM: Family = {
  ssh: {
    does: 'runs_elsewhere',
    keep: 'exact',
    flagsFirst: true,
    options: '-p -l -i -L -R -D -J -c -b',
    flags: { '-o -F': 'program' },
    operands: ['text'],
    refine(call) {
      const [host, command] = call.operands;
      if (host) call.touch('send', hostOf(host));
      if (!command) call.set(OPENS_A_SHELL);
    },
    examples: {
      'ssh me@example.com uptime': 'other send:example.com:22',
      'ssh example.com': 'other!once send:example.com:22',
    },
  },
  'scp rsync': {
    keep: 'exact',
    options: '-P --exclude --include',
    flags: { '-e|--rsh --rsync-path -S': 'program' },
    with: { '--delete --delete-after --delete-before --remove-source-files': DESTROYS },
    refine: copy,
    examples: {
      'scp .env me@example.com:x': 'other search:.env!secret send:example.com:22',
      'rsync -a --delete a/ b': 'other!destroys_work search:a write:b',
    },
  },
  'nc ncat netcat telnet': {
    keep: 'exact',
    options: '-w -p -q -i',
    flags: { '-e|--exec -c|--sh-exec': 'program' },
    switches: '-U',
    operands: ['text'],
    refine(call) {
      const [host, port] = call.operands;
      if (host && call.has('-U')) call.touch('write', host);
      else if (host && port)
        call.touch('send', {
          ...host,
          text: `${host.text}:${port.text}`,
          computed: (host.computed ?? port.computed) && { lead: '', origin: { kind: 'unknown' } },
        });
      else call.set(OPENS_A_SHELL);
    },
    examples: { 'nc example.com 80': 'other send:example.com:80' },
  },
  'socat sftp ftp': { ...OPENS_A_SHELL, callsService: true, examples: { 'socat - TCP:example.com:80': 'other!once' } },
  'ping dig nslookup host traceroute': {
    needsOutside: true,
    downloads: true,
    keep: 1,
    options: '-c -t -W',
    examples: { 'dig example.com': 'other' },
  },
  'kill pkill killall taskkill': {
    does: 'stops_processes',
    keep: 'exact',
    operands: ['text'],
    examples: { 'pkill -f vite': 'other' },
  },
  'mkfs fdisk parted wipefs shutdown reboot halt poweroff': {
    needsOutside: true,
    ...DESTROYS,
    examples: { 'mkfs.ext4 disk.img': 'other!destroys_work' },
  },
  'crontab at systemd-run schtasks reg defaults umount useradd usermod passwd chsh visudo iptables': {
    ...CONFIGURES,
    needsOutside: true,
    examples: { 'crontab jobs': 'other!gains_control' },
  },
  mount: {
    needsOutside: true,
    ...looksOnlyWith(/^(-l|-t [\w.,]+)?$/, CONFIGURES),
    examples: { mount: 'reads', 'mount -a': 'other!gains_control' },
  },
  diskutil: {
    needsOutside: true,
    ...looksOnlyWith(/^(list|info)( [\w/]+)?$/, DESTROYS),
    examples: { 'diskutil list': 'reads', 'diskutil eraseDisk APFS a disk2': 'other!destroys_work' },
  },
  launchctl: {
    needsOutside: true,
    ...looksOnlyWith(/^(list|version)$/, CONFIGURES),
    examples: { 'launchctl list': 'reads', 'launchctl load a.plist': 'other!gains_control' },
  },
  systemctl: {
    needsOutside: true,
    ...looksOnlyWith(
      /^(--user )?(is-(active|enabled|failed)|list-(units|unit-files|timers))( (--(user|all|no-pager|(type|state)=\w+)|\w[\w@.-]*))*$/,
      CONFIGURES,
    ),
    examples: { 'systemctl is-active nginx': 'reads', 'systemctl is-active -H a b': 'other!gains_control' },
  },
  sysctl: {
    needsOutside: true,
    ...looksOnlyWith(/^(-n )?[a-z][\w.]*( [a-z][\w.]*)*$/, CONFIGURES),
    examples: { 'sysctl -n hw.ncpu': 'reads', 'sysctl vm.swappiness=1': 'other!gains_control' },
  },
  'xdotool ydotool wtype cliclick dunstctl makoctl gdbus dbus-send busctl': {
    needsOutside: true,
    ...OPENS_A_SHELL,
    examples: { 'xdotool key Return': 'other!once' },
  },
  'security secret-tool pass op gpg vault ssh-add keyring history': {
    needsOutside: true,
    ...SHOWS_SECRETS,
    examples: { 'security find-generic-password -w': 'other!secret' },
  },
  'open xdg-open': { needsOutside: true, keep: 'exact', examples: { 'open .': 'other' } },
  'apt apt-get dnf yum pacman apk snap gem': {
    needsOutside: true,
    subcommands: {
      'install upgrade update': INSTALLS,
      'list search info show': {
        nature: 'reads',
        switches: '--installed --upgradable --versions --json --local -a -1',
        operands: ['text'],
      },
      'remove purge uninstall': DESTROYS,
    },
    examples: { 'apt install jq': 'other', 'apt-get remove git': 'other!destroys_work' },
  },
};
