import ipaddr from 'ipaddr.js';
import type { Pattern } from '../../shared/effect.ts';
import { invalid } from '../../shared/errors.ts';
import { msg } from '../../shared/messages/index.ts';
import type { PermissionType } from '../../shared/permission.ts';
import type { Scope } from '../../shared/rule.ts';
import { parseAddress } from './addresses.ts';
import { realPath, type Machine } from './machine.ts';
import { absolutePath, expandHome } from './paths.ts';
import { commandOfPrefix } from './shell/prefix.ts';

const TYPE_PREFIX: Partial<Record<PermissionType, RegExp>> = {
  CommandLine: /^cli:/i,
  FileAccess: /^file:(?:\/\/(?=\/))?(?:\/(?=[A-Za-z]:))?/i,
  NetworkAccess: /^network:/i,
};

export const withoutTypePrefix = (type: PermissionType, resource: string) =>
  resource.replace(TYPE_PREFIX[type] ?? /^/, '');

const ENDING_WILDCARD = /[\s:]\*$/;
const NO_WILDCARDS = 'A rule is a prefix and takes no wildcards: it already covers everything that begins with it.';

/** A folder that a person typed, as a canonical path. */
export function folderPath(text: string, home: string): string {
  const path = absolutePath(expandHome(text.trim(), home), undefined);
  if (path === undefined) throw invalid(`"${text}" is not a full path. Begin it with /, ~ or a drive letter.`);
  return path;
}

/**
 * Parses a prefix, or says why it could never match. Only a deny follows links:
 * an allow that did would widen when an agent re-pointed one.
 */
export function parsePattern(scope: Scope, allows: boolean, { home, disk }: Machine): Pattern {
  const { permissionType, exact, only } = scope;
  const text = withoutTypePrefix(permissionType, scope.resourcePrefix.trim()).trim();
  if (text === '') throw invalid('The prefix is empty.');
  if (only && (exact || permissionType !== 'CommandLine')) throw invalid(msg('error.onlyNeedsCommand'));
  if (only) return { permissionType: 'CommandLine', only, ...commandOfPrefix(text, allows, home) };
  switch (permissionType) {
    case 'CommandLine':
      // In an allow, `rm *` might mean either the prefix or the shell's own wildcard. A deny can cover both.
      if (!exact && (text === '*' || (allows && ENDING_WILDCARD.test(text)))) throw invalid(NO_WILDCARDS);
      return { permissionType, ...commandOfPrefix(exact ? text : text.replace(ENDING_WILDCARD, ''), allows, home) };
    case 'FileAccess': {
      const folder = exact ? text : text.replace(/(?<=[\\/])\*\*?$/, '');
      if (!exact && folder.includes('*')) throw invalid(NO_WILDCARDS);
      const path = folderPath(folder, home);
      return { permissionType, paths: allows ? [path] : [...new Set([path, realPath(path, disk)])] };
    }
    case 'NetworkAccess': {
      const [, method, written = ''] = /^(?:([A-Z]{3,7}) +)?(.*)$/s.exec(text) ?? [];
      const target = exact ? written : written.replace(/^(\w+:\/\/)?\*\./, '$1').replace(/\/\*\*?$/, '');
      if (!exact && target.includes('*')) throw invalid(`${NO_WILDCARDS} A host covers its subdomains.`);
      if (!exact && ipaddr.isValidCIDR(target))
        throw invalid('A rule names one address, not a range. A policy script can test for a range.');
      const address = parseAddress(target.replace(/^[.=]/, ''));
      if (!address) throw invalid(`"${text}" is not a host or a URL.`);
      const port = address.statedPort ?? (allows ? address.port : undefined);
      return {
        permissionType,
        method,
        host: address.host,
        port,
        path: address.path,
        hostOnly: allows && target.startsWith('='),
      };
    }
    default:
      if (!exact && text.includes('*')) throw invalid(NO_WILDCARDS);
      return { permissionType, name: text };
  }
}
