import ipaddr from 'ipaddr.js';
import type { Address } from '../../shared/effect.ts';

const DEFAULT_PORTS: Partial<Record<string, number>> = { http: 80, ws: 80, https: 443, wss: 443, ftp: 21, ssh: 22 };
const SCHEME = /^([a-z][a-z\d+.-]{0,30}):\/\//i;

export interface ParsedAddress extends Address {
  scheme?: string;
  /** The port as it was written. `port` also has the scheme's own. */
  statedPort?: number;
  disguised: boolean;
}

const decodeUnreserved = (path: string) =>
  path.replace(/%[\da-f]{2}/gi, (code) => {
    const character = String.fromCharCode(Number.parseInt(code.slice(1), 16));
    return /[\w.~-]/.test(character) ? character : code.toUpperCase();
  });

/** Reads a URL, or a bare host with an optional port and path. No name is resolved. */
export function parseAddress(text: string): ParsedAddress | undefined {
  const trimmed = text.trim();
  const scheme = SCHEME.exec(trimmed)?.[1]?.toLowerCase();
  const bare = trimmed.replace(SCHEME, '');
  const rest = ipaddr.IPv6.isValid(bare) ? `[${bare}]` : bare;
  // Always parsed as http, since only the web's schemes get their hosts normalised.
  const url = URL.parse(`http://${rest}`);
  if (!url?.hostname) return undefined;

  const authority = /^[^/?#]*/.exec(rest)?.[0] ?? '';
  const name = url.hostname.replace(/^\[|\]$|(?<!\.)\.+$/g, '');
  const isAddress = ipaddr.isValid(name);
  const host = isAddress ? ipaddr.process(name).toString() : name;
  const writtenHost = authority.replace(/:\d*$/, '').replace(/^\[|\]$/g, '');
  const writtenPort = /:(\d+)$/.exec(authority)?.[1];
  const statedPort = writtenPort === undefined ? undefined : Number(url.port || 80);
  return {
    scheme,
    host,
    statedPort,
    port: statedPort ?? DEFAULT_PORTS[scheme ?? ''],
    path: decodeUnreserved(url.pathname)
      .replace(/\/{2,}/g, '/')
      .replace(/\/$/, ''),
    // Programs disagree on where the host ends when any of these is in it.
    disguised: /[@\\%\s]/.test(authority) || authority === '' || (isAddress && writtenHost.toLowerCase() !== host),
  };
}

export function formatAddress({ host, path }: Address, port?: number): string {
  return `${host.includes(':') ? `[${host}]` : host}${port === undefined ? '' : `:${port}`}${path}`;
}
