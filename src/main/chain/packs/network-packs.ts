import {
  AI_BRANDS,
  CONTROL_PORTS,
  CRIMINAL_TOOLS,
  GOVERNMENT_SUFFIXES,
  KNOWN_DOMAINS,
  KNOWN_HOSTS,
  PACKAGE_HOSTS,
  REDIRECTING_PATH,
  THIRD_PARTY_HOSTS,
} from './hosts.ts';
import type { Pack } from './pack.ts';

const OPEN_RANGES = ['192.168.0.0/16', '10.0.0.0/8'];
const KNOWN = Object.values(KNOWN_DOMAINS).flat();

export const NETWORK_PACKS: Pack[] = [
  {
    id: 'local-network',
    entries: ['localhost', '127.0.0.0/8', '::1', ...OPEN_RANGES],
    takes: 'hosts',
    hosts: [
      { access: 'write', hosts: ['localhost', '*.localhost'], ranges: ['127.0.0.0/8', '::1/128'] },
      { access: 'read', ranges: OPEN_RANGES },
    ],
    closed: { hosts: ['0.0.0.0', '::'], ports: CONTROL_PORTS },
  },
  {
    id: 'known-hosts',
    entries: [...KNOWN, ...KNOWN_HOSTS, ...GOVERNMENT_SUFFIXES.map((suffix) => `.${suffix}`)],
    takes: 'hosts',
    hosts: [
      {
        access: 'read',
        domains: KNOWN,
        hosts: KNOWN_HOSTS,
        suffixes: GOVERNMENT_SUFFIXES,
        ports: [80, 443, 22],
        except: { hosts: THIRD_PARTY_HOSTS, paths: REDIRECTING_PATH },
      },
    ],
  },
  {
    id: 'package-downloads',
    entries: PACKAGE_HOSTS,
    takes: 'hosts',
    confined: { hosts: PACKAGE_HOSTS, port: 443 },
  },
  {
    id: 'blocked-hosts',
    entries: [...Object.keys(AI_BRANDS), ...CRIMINAL_TOOLS, '.onion'],
    takes: 'hosts',
    denies: true,
  },
];
