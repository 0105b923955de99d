import { isIP } from 'node:net';
import { isAbsolute } from 'node:path';
import { objectionMessage, type Deployment, type Objection } from '../../shared/deployment.ts';
import { invalid } from '../../shared/errors.ts';
import {
  LOOPBACK,
  canonical,
  hostOf,
  inUrl,
  kindOf,
  lanAddresses,
  ownInterfaces,
  parseRange,
  tailnetAddresses,
  type Interfaces,
} from './addresses.ts';
import { readCertificate, type Certificate } from './certificate.ts';

export interface Endpoint {
  address: string;
  isTls: boolean;
}

/** A deployment that is safe, worked out for one machine. */
export interface Plan {
  deployment: Deployment;
  /** The first is the one for this machine. */
  endpoints: [Endpoint, ...Endpoint[]];
  /** The names and addresses that it answers to besides loopback, the one to give out first. */
  hosts: string[];
}

const HOST_NAME = /^[a-z\d]([\w-]*\.)*[\w-]*$/i;

const objectIf = (holds: unknown, reason: Objection['reason']) => (holds ? { reason } : undefined);
const objectTo = (value: string | undefined, reason: Objection['reason']) =>
  value === undefined ? undefined : { reason, value };

function isOrigin(text: string) {
  const url = URL.parse(text);
  return url?.protocol === 'https:' && url.href === `${url.origin}/`;
}

function isProxyRange(text: string) {
  const range = parseRange(text);
  return range !== undefined && range[1] >= (range[0].kind() === 'ipv4' ? 8 : 32);
}

const staysOnLoopback = ({ bind, address }: Deployment) =>
  bind === 'loopback' || (bind === 'custom' && kindOf(address) === 'loopback');

function objectToMode(deployment: Deployment): Objection | undefined {
  const { mode, exposure, publicUrl, certFile, proxies, allowedHosts } = deployment;
  if (mode === 'authenticated') return undefined;
  return (
    objectIf(exposure === 'public', 'trusted_public') ??
    objectIf(!staysOnLoopback(deployment), 'trusted_off_loopback') ??
    objectIf(publicUrl || certFile || proxies.length > 0 || allowedHosts.length > 0, 'trusted_published')
  );
}

function objectToValues({ bind, address, publicUrl, certFile, keyFile, proxies, allowedHosts }: Deployment) {
  const badHost = allowedHosts.find((host) => !isIP(host) && !HOST_NAME.test(host));
  const badProxy = proxies.find((proxy) => !isProxyRange(proxy));
  return (
    objectIf(bind === 'custom' && !isIP(address), 'bad_address') ??
    objectIf(bind !== 'custom' && address, 'stray_address') ??
    objectIf(publicUrl && !isOrigin(publicUrl), 'bad_url') ??
    objectIf((certFile || keyFile) && !(isAbsolute(certFile) && isAbsolute(keyFile)), 'half_certificate') ??
    objectTo(badHost, 'bad_host') ??
    objectTo(badProxy, 'bad_proxy')
  );
}

function objectToTransport(deployment: Deployment): Objection | undefined {
  const { exposure, bind, publicUrl, certFile, proxies } = deployment;
  const isPublic = exposure === 'public';
  const leavesInClear = isPublic || publicUrl || !(staysOnLoopback(deployment) || bind === 'tailnet');
  return (
    objectIf(isPublic && bind === 'tailnet', 'public_tailnet') ??
    objectIf(isPublic && !publicUrl, 'public_without_url') ??
    objectIf(proxies.length > 0 && !publicUrl, 'proxy_without_url') ??
    objectIf(leavesInClear && !certFile && proxies.length === 0, 'unencrypted')
  );
}

function boundAddresses({ bind, address }: Deployment, interfaces: Interfaces): string[] {
  if (bind === 'lan') return lanAddresses(interfaces);
  if (bind === 'tailnet') return tailnetAddresses(interfaces);
  return [bind === 'custom' ? canonical(address) : LOOPBACK];
}

/** Validates a deployment, for the command line, the settings screen, start-up and the doctor alike. */
export function planFor(deployment: Deployment, interfaces: Interfaces): Plan | Objection {
  const { exposure, bind, address, publicUrl, certFile, allowedHosts } = deployment;
  const own = Object.values(interfaces).flat().map(canonical);
  const bound = [...new Set(boundAddresses(deployment, interfaces))];
  const isEvery = bind === 'custom' && kindOf(address) === 'unspecified';
  // `::` takes both families. Link-local addresses are of no use to give out.
  const isCovered = (each: string) =>
    isIP(each) <= isIP(address) && !['loopback', 'linkLocal'].includes(kindOf(each) ?? '');
  const reached = isEvery ? own.filter(isCovered) : bound.filter((each) => each !== LOOPBACK);
  const foreign = reached.find((each) => !own.includes(each) && kindOf(each) !== 'loopback');
  const onInternet = reached.find((each) => exposure === 'private' && kindOf(each) === 'unicast');
  const objection =
    objectToMode(deployment) ??
    objectToValues(deployment) ??
    objectToTransport(deployment) ??
    objectIf(bound.length === 0, bind === 'lan' ? 'no_lan' : 'no_tailnet') ??
    objectTo(foreign, 'foreign_address') ??
    objectTo(onInternet, 'private_on_internet');
  if (objection) return objection;

  // Also listen on loopback without TLS for local programs, unless the bind already covers loopback.
  const local = isEvery || bound.includes(LOOPBACK) ? [] : [{ address: LOOPBACK, isTls: false }];
  const endpoints = [...local, ...bound.map((each) => ({ address: each, isTls: certFile !== '' }))];
  const names = [...(publicUrl ? [hostOf(publicUrl)] : []), ...allowedHosts.map((host) => host.toLowerCase())];
  return {
    deployment,
    endpoints: endpoints as Plan['endpoints'],
    hosts: [...new Set([...names, ...reached].map(canonical))],
  };
}

export interface Prepared {
  plan: Plan;
  certificate?: Certificate;
}

/** Throws the reason why a deployment cannot be used on this machine now. */
export function prepare(deployment: Deployment): Prepared {
  const plan = planFor(deployment, ownInterfaces());
  if ('reason' in plan) throw invalid(objectionMessage(plan));
  return { plan, certificate: readCertificate(deployment, Date.now()) };
}

const urlOf = ({ isTls }: Endpoint, host: string, port: number) =>
  `${isTls ? 'https' : 'http'}://${inUrl(host)}:${port}`;

export const localUrl = ({ endpoints }: Plan, port: number) => urlOf(endpoints[0], LOOPBACK, port);

/** The URL to give to people and other machines. */
export function sharedUrl({ deployment, endpoints, hosts }: Plan, port: number): string {
  if (deployment.publicUrl) return new URL(deployment.publicUrl).origin;
  return urlOf(endpoints.at(-1) ?? endpoints[0], hosts[0] ?? LOOPBACK, port);
}
