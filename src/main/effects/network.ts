import { unescape } from 'node:querystring';
import type { Effect, NetworkEffect, Tunnel } from '../../shared/effect.ts';
import type { Access } from '../../shared/permission.ts';
import { redact } from '../audit/redact.ts';
import { formatAddress, parseAddress } from './addresses.ts';
import type { Argument } from './argument.ts';
import { fileEffects } from './files.ts';
import type { Place } from './place.ts';

export interface Contact {
  access: Access;
  method?: string;
  scopeSegments?: number;
}

const READING_SCHEMES = [undefined, 'http', 'https', 'ftp', 'git', 'ssh'];
const FILE_URL = /^file:(?:\/\/[^/]*)?(?:\/(?=[A-Za-z]:))?/i;

export const unknownHost = (text: string): NetworkEffect => ({
  permissionType: 'NetworkAccess',
  resource: text,
  host: '',
  path: '',
  access: 'write',
  summary: 'computed_host',
  opaque: true,
});

const LOOPBACK_NAMES = ['localhost', '127.0.0.1', '::1'];

/** A send to any path of a host. A deny on reading from it, or on another name for loopback, stops it too. */
export function tunnelEffects(authority: string, tunnel: Tunnel): NetworkEffect[] {
  const address = parseAddress(authority);
  if (!address) return [unknownHost(authority)];
  const effectOn = (host: string, access: Access): NetworkEffect => ({
    permissionType: 'NetworkAccess',
    resource: formatAddress({ host, path: '' }, address.port),
    host,
    port: address.port,
    path: '',
    access,
    openEnded: true,
    summary: access === 'read' ? 'reads_host' : 'sends',
    speculative: host !== address.host || access === 'read' || undefined,
    tunnel,
  });
  const aliases = LOOPBACK_NAMES.includes(address.host) ? LOOPBACK_NAMES : [];
  return [...new Set([address.host, ...aliases])].flatMap((host) => [effectOn(host, 'write'), effectOn(host, 'read')]);
}

/** The known start of a computed URL: whole segments only, and the host only if a delimiter follows it. */
function knownPart(lead: string): string | undefined {
  const hostAt = lead.includes('://') ? lead.indexOf('://') + 3 : 0;
  const end = /[?#]/.exec(lead)?.index ?? lead.lastIndexOf('/');
  return end > hostAt && !lead.slice(0, end).endsWith(':') ? lead.slice(0, end) : undefined;
}

/** The effects of contacting a URL or a host; nothing if the text is neither. */
export function networkEffects(argument: Argument, contact: Contact, place: Place): Effect[] | undefined {
  const { text, computed } = argument;
  if (FILE_URL.test(text.trim())) {
    const path = unescape(
      text
        .trim()
        .replace(FILE_URL, '')
        .replace(/[?#].*/s, ''),
    );
    const isKnown = !computed && !/[{[]/.test(path);
    return fileEffects(
      { text: path, computed: isKnown ? undefined : { lead: '', origin: { kind: 'unknown' } } },
      contact,
      place,
    );
  }
  const known = computed ? knownPart(computed.lead) : text;
  if (known === undefined) return [unknownHost(text)];
  const address = parseAddress(known);
  if (!address) return undefined;

  // What is computed can carry data out, and so can a protocol that writes its path to the wire.
  const access = computed || !READING_SCHEMES.includes(address.scheme) ? 'write' : contact.access;
  const { host, port, path, disguised } = address;
  const effect: NetworkEffect = {
    ...contact,
    permissionType: 'NetworkAccess',
    resource: formatAddress(address, address.statedPort ?? (address.scheme === 'ssh' ? port : undefined)),
    host,
    port,
    path,
    access,
    disguised: disguised || undefined,
    openEnded: computed && !/[?#]/.test(computed.lead) ? true : undefined,
    summary: access === 'read' ? 'reads_host' : 'sends',
  };
  if (contact.method === 'DELETE') Object.assign(effect, { sensitive: 'destroys_work', summary: 'deletes_on_host' });
  const decoded = unescape(text);
  // Never remembered, since a remembered address leaves out the query and would allow any later secret.
  if (argument.isSecret || redact(decoded) !== decoded)
    Object.assign(effect, { sensitive: 'secret', summary: 'sends_secret', onceOnly: true });
  return [effect];
}
