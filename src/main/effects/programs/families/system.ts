import {
  CONFIGURES,
  DESTROYS,
  INSTALLS,
  looksOnlyWith,
  OPENS_A_SHELL,
  SHOWS_SECRETS,
  type Family,
  type Spec,
} from '../program.ts';

const LISTS_PACKAGES: Spec = {
  nature: 'reads',
  switches: '--installed --upgradable --versions --json --local -a -1',
  operands: ['text'],
};

export const SYSTEM: Family = {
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
      'install upgrade update source': INSTALLS,
      'list info show': LISTS_PACKAGES,
      search: { ...LISTS_PACKAGES, downloads: true },
      'remove purge uninstall': { ...DESTROYS, writes: true },
    },
    examples: { 'apt install jq': 'other', 'apt-get remove git': 'other!destroys_work' },
  },
};
