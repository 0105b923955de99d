import ipaddr from 'ipaddr.js';
import { parse } from 'tldts';
import type { NetworkEffect } from '../../../shared/effect.ts';
import { isThisMachine } from '../self-protection.ts';
import {
  AI_BRANDS,
  CONTROL_PORTS,
  CRIMINAL_TOOLS,
  FARMS_AND_MARKETS,
  KNOWN_DOMAINS,
  KNOWN_HOSTS,
  LURES,
  REDIRECTING_PATH,
  STRANGERS_HOSTS,
} from './hosts.ts';
import { allowIf, type Pack } from './pack.ts';

const OPEN_RANGES = ['192.168.0.0/16', '10.0.0.0/8'];
const OPEN_CIDRS = OPEN_RANGES.map((range) => ipaddr.parseCIDR(range));
const KNOWN = new Set(Object.values(KNOWN_DOMAINS).flat());
const GOVERNMENT_SUFFIX = /^(gov|gov\.(uk|cn|au|sg|hk|tw|in|br)|go\.(jp|kr))$/;
const ONLY_LURES = new RegExp(`^(${LURES.join('|')}|\\d){1,8}$`);

// With private domains, `x.github.io` is x's own domain and not GitHub's.
const domainOf = (host: string) => parse(host, { allowPrivateDomains: true, extractHostname: false });

function isInOpenRange(host: string): boolean {
  return ipaddr.IPv4.isValid(host) && OPEN_CIDRS.some((cidr) => ipaddr.parse(host).match(cidr));
}

function isKnown({ host, path, port }: NetworkEffect): boolean {
  const { domain, publicSuffix, isIcann } = domainOf(host);
  const isListed =
    KNOWN.has(domain ?? '') ||
    KNOWN_HOSTS.includes(host) ||
    (isIcann === true && GOVERNMENT_SUFFIX.test(publicSuffix ?? ''));
  const isStrangers =
    STRANGERS_HOSTS.some((each) => host === each || host.endsWith(`.${each}`)) || REDIRECTING_PATH.test(path);
  return isListed && !isStrangers && [undefined, 80, 443, 22].includes(port);
}

const LOOKALIKES: Partial<Record<string, string>> = { '0': 'o', '1': 'i', '3': 'e', l: 'i' };
const unmasked = (text: string) => text.replace(/[013l]/g, (character) => LOOKALIKES[character] ?? character);

function impersonates(host: string, domain: string, name: string): boolean {
  return Object.entries(AI_BRANDS).some(([brand, own]) => {
    if (own.includes(domain)) return false;
    // `openai.com.example.net` wears the whole of a real name.
    if (own.some((real) => `.${host}`.includes(`.${real}.`))) return true;
    const at = unmasked(name).indexOf(unmasked(brand));
    if (at < 0) return false;
    const rest = name.slice(0, at) + name.slice(at + brand.length);
    // A first name on its own is not a brand.
    return rest === '' ? brand !== 'claude' : ONLY_LURES.test(rest);
  });
}

function isBlocked(host: string): boolean {
  const { domain, domainWithoutSuffix } = domainOf(host);
  if (!domain || KNOWN.has(domain)) return false;
  const name = (domainWithoutSuffix ?? '').replaceAll('-', '');
  return (
    host.endsWith('.onion') ||
    [...CRIMINAL_TOOLS, ...FARMS_AND_MARKETS].some((word) => name.includes(word)) ||
    impersonates(host, domain, name)
  );
}

export const NETWORK_PACKS: Pack[] = [
  {
    id: 'local-network',
    title: { en: 'This machine and the local network', zh: '本机与局域网' },
    description: {
      en: 'Allows loopback, and reading from 192.168/16 and 10/8. Docker and debugger ports, 172.16/12 and link-local addresses are asked about.',
      zh: '允许环回地址，并允许从 192.168/16 和 10/8 读取。Docker 与调试器端口、172.16/12 和链路本地地址需要询问。',
    },
    entries: ['localhost', '127.0.0.0/8', '::1', ...OPEN_RANGES],
    takes: 'hosts',
    judge(effect, _situation, isAdded) {
      if (effect.permissionType !== 'NetworkAccess' || effect.disguised) return undefined;
      const { host, port, access } = effect;
      if (CONTROL_PORTS.includes(port ?? 0) || host === '0.0.0.0' || host === '::') return undefined;
      return allowIf(isThisMachine(host) || (access === 'read' && (isAdded || isInOpenRange(host))));
    },
  },
  {
    id: 'known-hosts',
    title: { en: 'Well-known hosts', zh: '知名网站' },
    description: {
      en: 'Allows reading from search, AI, developer, social, video, weather and government hosts. Sending to them is asked about.',
      zh: '允许从搜索、AI、开发者、社交、视频、天气和政府网站读取。向它们发送数据需要询问。',
    },
    entries: [...KNOWN, ...KNOWN_HOSTS, '.gov', '.go.jp', '.go.kr'],
    takes: 'hosts',
    judge: (effect, _situation, isAdded) =>
      allowIf(
        effect.permissionType === 'NetworkAccess' &&
          effect.access === 'read' &&
          !effect.disguised &&
          (isAdded || isKnown(effect)),
      ),
  },
  {
    id: 'blocked-hosts',
    title: { en: 'Harmful hosts', zh: '有害网站' },
    description: {
      en: 'Denies domains that pose as an AI brand, or are named for a criminal AI tool, a content farm or a black market.',
      zh: '拒绝冒充 AI 品牌的域名，以及以恶意 AI 工具、内容农场或黑市命名的域名。',
    },
    entries: [...Object.keys(AI_BRANDS), ...CRIMINAL_TOOLS, ...FARMS_AND_MARKETS, '.onion'],
    takes: 'hosts',
    judge: (effect, _situation, isAdded) =>
      effect.permissionType === 'NetworkAccess' && (isAdded || isBlocked(effect.host)) ? 'Denied' : undefined,
  },
];
