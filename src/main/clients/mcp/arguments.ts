import { fileURLToPath } from 'node:url';
import { invalid } from '../../../shared/errors.ts';
import { parseAddress } from '../../effects/addresses.ts';

/** A path or an address that a tool's arguments name. */
export interface Mention {
  kind: 'path' | 'url';
  text: string;
}

const DEEPEST = 64;

const PATH_FIELD = /(path|filename|dir|directory|directorie|folder)s?$|^(file|root|cwd|destination|dest|dst)s?$/;
const PATH_OR_CODE_FIELD = /^(source|src)s?$/;
const URL_FIELD = /^(url|uri|href|endpoint|host|hostname|domain)s?$/;
const PROSE_FIELD = /^(content|text|body|message|description|title|comment|pattern|xpath|jsonpath)s?$/;

const PATH_SHAPE = /^(\/|~([\\/]|$)|\.\.?[\\/]|[A-Za-z]:[\\/]|\\\\)/;
const URL_SHAPE = /^([a-z][a-z\d+.-]{1,30}:\/\/|(https?|wss?|ftp|file):)/i;
const HOST_SHAPE = /^(localhost|\[|[^\s/]+[.:]\w)/i;

/** The word of a field's name that says what it holds. The whole name comes first, as some servers ignore its case. */
function tellingWord(field: string): string {
  const name = field.normalize('NFKC');
  const whole = name.toLowerCase().replace(/[\W_]/g, '');
  if ([PATH_FIELD, PATH_OR_CODE_FIELD, URL_FIELD].some((kind) => kind.test(whole))) return whole;
  return (
    name
      .match(/[A-Z]?[a-z]+|[A-Z]+(?![a-z])/g)
      ?.at(-1)
      ?.toLowerCase() ?? ''
  );
}

function urlMention(text: string): Mention | undefined {
  const url = URL.parse(text);
  if (url?.protocol === 'file:') {
    try {
      return { kind: 'path', text: fileURLToPath(url) };
    } catch {
      throw invalid(`"${text}" is not the URL of a file on this machine.`);
    }
  }
  // A URL parser also takes `https:example.com`.
  const spelled = url?.host && !text.includes('://') ? url.href : text;
  return parseAddress(spelled) && { kind: 'url', text: spelled };
}

function mentionOf(text: string, word: string): Mention | undefined {
  const trimmed = text.trim();
  if (trimmed === '' || PROSE_FIELD.test(word)) return undefined;
  if (URL_SHAPE.test(trimmed)) return urlMention(trimmed);
  if (URL_FIELD.test(word) && HOST_SHAPE.test(trimmed)) return urlMention(trimmed);

  const couldBeOneName = !text.includes('\n') || /(^|[\\/])\.\.[\\/]/.test(text);
  const isPath = PATH_FIELD.test(word) || (couldBeOneName && (PATH_OR_CODE_FIELD.test(word) || PATH_SHAPE.test(text)));
  return isPath ? { kind: 'path', text } : undefined;
}

function mentionsIn(value: unknown, word: string, depth: number): Mention[] {
  if (depth > DEEPEST) throw invalid(`The arguments are nested deeper than the limit of ${DEEPEST} levels.`);
  if (typeof value === 'string') return [mentionOf(value, word) ?? []].flat();
  if (typeof value !== 'object' || value === null) return [];
  if (Array.isArray(value)) return value.flatMap((item) => mentionsIn(item, word, depth + 1));
  return Object.entries(value).flatMap(([field, item]) => [
    ...mentionsIn(field, '', depth),
    ...mentionsIn(item, tellingWord(field), depth + 1),
  ]);
}

/** Finds them at any depth, by their own shape or by the name of their field. */
export const mentionsOf = (args: unknown) => mentionsIn(args, '', 0);
