import type { IncomingHttpHeaders } from 'node:http';
import { isIP } from 'node:net';
import { AssentError } from '../../shared/errors.ts';
import { msg, type Message } from '../../shared/messages/index.ts';
import { LOOPBACK, canonical, hostOf, isInRange, kindOf } from './addresses.ts';
import type { Plan } from './plan.ts';

export interface Connection {
  /** The address at the other end. */
  peer?: string;
  isTls: boolean;
  headers: IncomingHttpHeaders;
}

export interface Arrival {
  /** The caller's address, as far as it can be trusted. */
  address: string;
  /** It is a program on the gate's own machine. */
  isLocal: boolean;
  /** The URL that the caller used is https, even if a proxy ended TLS. */
  isHttps: boolean;
}

const LOOPBACK_NAMES = [LOOPBACK, 'localhost', '::1'];
const RELAY_HEADER = /^(forwarded|via|x-real-ip|x-forwarded-.*)$/;

const forbidden = (message: Message) => new AssentError('forbidden', message);

/**
 * Each proxy appends its peer's address. Entries left of the last untrusted address could be forged, so they are
 * ignored.
 */
function forwardedFor({ headers }: Connection, isProxy: (address: string) => boolean): string | undefined {
  const hops = String(headers['x-forwarded-for'] ?? '').split(',');
  const caller = hops.map((hop) => hop.trim()).findLast((hop) => !isProxy(hop));
  return caller && isIP(caller) ? caller : undefined;
}

/** Stage 1, for the port. Refuses unencrypted remote calls, an unknown Host (DNS rebinding) and a foreign Origin. */
export function admitConnection({ deployment, hosts }: Plan, connection: Connection): Arrival {
  const { peer = '', isTls, headers } = connection;
  const isProxy = (address: string) => deployment.proxies.some((range) => isInRange(address, range));
  const [isProxied, isLoopback] = [isProxy(peer), kindOf(peer) === 'loopback'];
  const isOnTailnet = deployment.bind === 'tailnet' && deployment.proxies.length === 0;
  const saysHttp = isProxied && /\bhttp\b/i.test(String(headers['x-forwarded-proto']));
  if (saysHttp || !(isTls || isProxied || isLoopback || isOnTailnet)) throw forbidden(msg('error.access.unencrypted'));

  const host = hostOf(`http://${headers.host ?? ''}`);
  if (!LOOPBACK_NAMES.includes(host) && !hosts.includes(host)) {
    throw forbidden(hosts.length > 0 ? msg('error.access.unknownHost') : msg('error.access.notLoopback'));
  }

  const isPublicOrigin = deployment.publicUrl !== '' && headers.origin === new URL(deployment.publicUrl).origin;
  const ownOrigin = `${isTls || (isProxied && !LOOPBACK_NAMES.includes(host)) ? 'https' : 'http'}://${headers.host}`;
  if (headers.origin !== undefined && headers.origin !== ownOrigin && !isPublicOrigin)
    throw forbidden(msg('error.access.otherOrigin'));

  const isRelayed = isProxied || Object.keys(headers).some((name) => RELAY_HEADER.test(name));
  return {
    address: canonical((isProxied && forwardedFor(connection, isProxy)) || peer),
    isLocal: isLoopback && !isRelayed && LOOPBACK_NAMES.includes(host),
    isHttps: isPublicOrigin || ownOrigin.startsWith('https'),
  };
}
