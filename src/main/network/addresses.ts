import { isIP } from 'node:net';
import { networkInterfaces } from 'node:os';
import ipaddr from 'ipaddr.js';

/** This machine's addresses, by the name of their interface. */
export type Interfaces = Record<string, string[]>;

export const LOOPBACK = '127.0.0.1';
const TAILNET_V6 = 'fd7a:115c:a1e0::/48';

export const ownInterfaces = (): Interfaces =>
  Object.fromEntries(
    Object.entries(networkInterfaces()).map(([name, entries = []]) => [name, entries.map(({ address }) => address)]),
  );

/** Such as `loopback`, `private` or `unicast`. Undefined if the text is not an IP address. */
export const kindOf = (address: string) => (isIP(address) ? ipaddr.process(address).range() : undefined);

export const canonical = (address: string) => (isIP(address) ? ipaddr.process(address).toString() : address);

export const inUrl = (host: string) => (isIP(host) === 6 ? `[${host}]` : host);

/** The host of a URL, without the brackets of an IPv6 address. */
export const hostOf = (url: string) => URL.parse(url)?.hostname.replace(/^\[|\]$/g, '') ?? '';

/** One address is a range too. */
export function parseRange(text: string) {
  if (isIP(text)) return ipaddr.parseCIDR(`${canonical(text)}/${isIP(canonical(text)) === 4 ? 32 : 128}`);
  return isIP(text.replace(/\/\d+$/, '')) && ipaddr.isValidCIDR(text) ? ipaddr.parseCIDR(text) : undefined;
}

export function isInRange(address: string, text: string): boolean {
  const [range, parsed] = [parseRange(text), isIP(address) ? ipaddr.process(address) : undefined];
  return range !== undefined && parsed?.kind() === range[0].kind() && parsed.match(range);
}

export const isTailnetRange = (address: string) =>
  kindOf(address) === 'carrierGradeNat' || isInRange(address, TAILNET_V6);

/** Carriers use the tailnet's IPv4 range too, unencrypted, so the interface must be the tailnet's own. */
export const tailnetAddresses = (interfaces: Interfaces) =>
  Object.entries(interfaces)
    .filter(([name, addresses]) => /^tailscale/i.test(name) || addresses.some((each) => isInRange(each, TAILNET_V6)))
    .flatMap(([, addresses]) => addresses.filter(isTailnetRange));

export const lanAddresses = (interfaces: Interfaces) =>
  Object.values(interfaces)
    .flat()
    .filter((address) => kindOf(address) === 'private');
