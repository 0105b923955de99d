import type { Question } from '../../shared/approval.ts';
import { subjectOf } from '../../shared/headline.ts';
import { visible } from '../../shared/visible.ts';
import { redact } from '../audit/redact.ts';

/** What the smallest of the systems' banners shows without cutting it. */
const FITS_A_BANNER = 72;

/** One line of a question for outside the dialog, where anyone may see it and the system may keep it. */
export function excerptOf(question: Question, language = 'en', length = FITS_A_BANNER): string {
  const line = visible(redact(subjectOf(question, language)))
    .replaceAll('\n', ' ⏎ ')
    .replace(/[\t ]+/g, ' ');
  return line.length > length ? `${line.slice(0, length - 1).toWellFormed()}…` : line;
}

/** True if the notification shows the whole request and nothing in it is sensitive. */
export function canAllowFromNotification(question: Question): boolean {
  if (question.kind !== 'request' || question.changes?.length || question.details || question.runningCommand)
    return false;
  const { resource, permissionType, project, effects } = question;
  if (excerptOf(question) !== resource || (permissionType === 'CommandLine' && !project)) return false;
  return effects.every(
    (effect) =>
      effect.result === 'Allowed' ||
      (!effect.sensitive && !effect.onceOnly && effect.scopes.length > 0 && resource.includes(effect.resource)),
  );
}

export const escapeMarkup = (text: string) =>
  text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;');
