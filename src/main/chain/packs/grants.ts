import ipaddr from 'ipaddr.js';
import { parse } from 'tldts';
import type { FileEffect, NetworkEffect } from '../../../shared/effect.ts';
import { isWithin, mayBeWithin } from '../../../shared/paths.ts';
import { isUnderHost, reaches } from '../matching.ts';
import type { FolderGrant } from '../situation.ts';
import type { HostGrant } from './pack.ts';

export function folderGrantCovers({ folder, access, except }: FolderGrant, effect: FileEffect): boolean {
  return (
    (access === 'write' || effect.access === 'read') &&
    isWithin(effect.resource, folder) &&
    !except.some((path) => mayBeWithin(effect.resource, path) || reaches(effect, path))
  );
}

// With private domains, `x.github.io` is x's own domain and not GitHub's.
export const domainOf = (host: string) => parse(host, { allowPrivateDomains: true, extractHostname: false });

function isInRange(host: string, range: string): boolean {
  const [address, [base, bits]] = [ipaddr.process(host), ipaddr.parseCIDR(range)];
  return address.kind() === base.kind() && address.match(base, bits);
}

function listsHost({ domains, hosts, suffixes, ranges }: HostGrant, host: string): boolean {
  if (hosts?.some((each) => (each.startsWith('*.') ? host.endsWith(each.slice(1)) : host === each))) return true;
  if (ranges && ipaddr.isValid(host)) return ranges.some((range) => isInRange(host, range));
  if (!domains && !suffixes) return false;
  const { domain, publicSuffix, isIcann } = domainOf(host);
  return Boolean(domains?.includes(domain ?? '') || (isIcann && suffixes?.includes(publicSuffix ?? '')));
}

export function hostGrantCovers(grant: HostGrant, { host, port, path, access }: NetworkEffect): boolean {
  const { ports, except } = grant;
  return (
    (grant.access === 'write' || access === 'read') &&
    (port === undefined || !ports || ports.includes(port)) &&
    listsHost(grant, host) &&
    !(except && (except.hosts.some((each) => isUnderHost(host, each)) || except.paths.test(path)))
  );
}
