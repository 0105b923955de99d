import { networkInterfaces } from 'node:os';
import { embeddedIPv4 } from '@anthropic-ai/sandbox-runtime/dist/sandbox/address.js';
import ipaddr from 'ipaddr.js';
import { CONTROL_PORTS } from '../../chain/packs/hosts.ts';
import { isThisMachine } from '../../chain/self-protection.ts';
import type { Destination } from './judge.ts';

/** VPN clients answer every name with an address in this range, and carry the connection to the real host. */
const PLACEHOLDER_RANGE = ipaddr.parseCIDR('198.18.0.0/15');
/** Azure's host agent, the one cloud metadata address that lies in a public range. */
const PUBLIC_METADATA_ADDRESS = '168.63.129.16';

/** Services that would run code, carry data off this machine or act on the desktop for whoever connects. */
const GUARDED = {
  control: CONTROL_PORTS,
  names: [53, 853, 5355],
  mail: [25, 465, 587],
  proxy: [1080, 1086, 1087, 3128, 7890, 7891, 7897, 8118, 9050, 9051, 9150, 10808, 10809],
  display: [5900, 5901, 6000, 6001, 6010, 6011, 6012],
};

export const GUARDED_PORTS = Object.values(GUARDED).flat();

export type GuardedService = keyof typeof GUARDED;

function isOwnAddress(host: string): boolean {
  if (isThisMachine(host)) return true;
  return (
    ipaddr.isValid(host) &&
    Object.values(networkInterfaces()).some((each) => each?.some(({ address }) => address === host))
  );
}

/** Whether an address leads to this machine or its own networks rather than to the internet. */
export function isLocalAddress(address: string): boolean {
  if (isOwnAddress(address) || address === PUBLIC_METADATA_ADDRESS) return true;
  const parsed = ipaddr.process(embeddedIPv4(address) ?? address);
  if (parsed.kind() === 'ipv4' && parsed.match(PLACEHOLDER_RANGE)) return false;
  return parsed.range() !== 'unicast';
}

/** What listens at a destination on this machine that confined code may never reach, if anything. */
export function guardedService({ host, port }: Destination, proxyPorts: readonly number[]): GuardedService | undefined {
  const services = Object.keys(GUARDED) as GuardedService[];
  const service = proxyPorts.includes(port) ? 'proxy' : services.find((each) => GUARDED[each].includes(port));
  return service && isOwnAddress(host) ? service : undefined;
}
