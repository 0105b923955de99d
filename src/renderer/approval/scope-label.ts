import { readable } from '../../shared/gifts.ts';
import type { Scope } from '../../shared/rule.ts';
import { visible } from '../../shared/visible.ts';
import { useLanguage } from '../ui/messages.ts';
import type { Words } from './messages.ts';

const PREFIX_WORDS = {
  CommandLine: 'commandPrefix',
  FileAccess: 'pathPrefix',
  NetworkAccess: 'otherPrefix',
  Function: 'otherPrefix',
  DataAccess: 'otherPrefix',
} as const;

/** What a scope covers, in words. */
export function scopeLabel(scope: Scope, projectName: string | undefined, t: Words): string {
  const { permissionType, resourcePrefix: prefix, access, exact, only, projectId, folder } = scope;
  const gift = exact ? readable(permissionType, prefix, useLanguage.getState()) : prefix;
  const covered =
    gift !== prefix ? gift : t(only ? `only.${only}` : exact ? 'exactly' : PREFIX_WORDS[permissionType], { prefix });
  const verb = access === 'read' ? 'reading' : permissionType === 'NetworkAccess' ? 'sending' : 'writing';
  const what = access ? t(verb, { what: covered }) : scope.outside ? t('alsoOutside', { what: covered }) : covered;
  const place = [projectId && (projectName ?? t('itsProject')), folder].filter(Boolean).join(', ');
  if (place) return visible(t('inPlace', { what, place }));
  return visible(permissionType === 'CommandLine' ? t('anywhere', { what }) : what);
}
