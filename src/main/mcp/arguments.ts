// Finds the paths and addresses in the arguments of an MCP request.
import { fileURLToPath } from 'node:url';
import { invalid } from '../../shared/errors.ts';
import { LIMITS } from '../../shared/limits.ts';
import { msg } from '../../shared/messages/index.ts';
import { parseAddress } from '../effects/addresses.ts';

export interface Mention {
  kind: 'path' | 'url';
  text: string;
  /** Its field calls it a folder, so the request's relative paths may be meant to start there. */
  isBase?: boolean;
  /** Its field does not call it a path. `cut` says that `text` is only its beginning. */
  mayBeText?: 'whole' | 'cut';
}

const DEEPEST = 64;
const CUT_LENGTH = 1000;

const FOLDER_FIELD = /(dir|directory|directorie|folder)s?$|^(root|cwd|(base|root|repo|project|workspace)path)s?$/;
const FILE_FIELD = /(path|filename)s?$|^(file|destination|dest|dst)s?$/;
const PATH_OR_CODE_FIELD = /^(source|src)s?$/;
const URL_FIELD = /^(url|uri|href|endpoint|host|hostname|domain)s?$/;
const PROSE_FIELD = /^(content|text|body|message|description|title|comment|pattern|xpath|jsonpath)s?$/;
/** In `{ path: { value: "a" } }` the outer field says what the text is. */
const WRAPPER_FIELD = /^(value|name|item)s?$/;

const PATH_SHAPE = /^(\/|~([\\/]|$)|\.\.?[\\/]|[A-Za-z]:[\\/]|\\\\)/;
const DOT_SEGMENT = /[\\/]\.|%2e/i;
const URL_SHAPE = /^([a-z][a-z\d+.-]{1,30}:\/\/|(https?|wss?|ftp|file):)/i;
const WEB_URL = /^(https?|wss?|ftp):/i;
const HOST_SHAPE = /^(localhost|\[|[^\s/]+[.:]\w)/i;
/** A scheme with a path and no host, as in `sqlite:///srv/a.db`. */
const LOCAL_URL = /^[a-z][a-z\d+.-]{1,30}:\/\/\/+/i;

const isPathField = (word: string) => FOLDER_FIELD.test(word) || FILE_FIELD.test(word);

/** The word of a field's name that says what it holds. The whole name comes first, as some servers ignore its case. */
function keywordOf(field: string): string {
  const name = field.normalize('NFKC');
  const whole = name.toLowerCase().replace(/[\W_]/g, '');
  if (isPathField(whole) || PATH_OR_CODE_FIELD.test(whole) || URL_FIELD.test(whole)) return whole;
  const words = name.match(/[A-Z]?[a-z]+|[A-Z]+(?![a-z])/g);
  return words?.at(-1)?.toLowerCase() ?? '';
}

function urlMention(text: string): Mention | undefined {
  const url = URL.parse(text);
  if (url?.protocol === 'file:') {
    try {
      return { kind: 'path', text: fileURLToPath(url) };
    } catch {
      throw invalid(msg('error.request.badFileUrl', { text: text.slice(0, 200) }));
    }
  }
  if (LOCAL_URL.test(text)) return urlMention(text.replace(LOCAL_URL, 'file:///'));
  // A URL parser also takes `https:example.com`.
  const spelled = url?.host && !text.includes('://') ? url.href : text;
  return parseAddress(spelled) && { kind: 'url', text: spelled };
}

/** Servers trim a path, take off its quotes, expand `$HOME`, split a list and match wildcards. */
function spellingsOf(text: string, word: string): string[] {
  const parts = isPathField(word) ? [text, ...text.split(/[,;](?=\s*[/~.])|\n(?=\s*[/~.])/)] : [text];
  const tidied = parts.map((part) =>
    part
      .trim()
      .replace(/^["']|["']$/g, '')
      .replace(/^\$(HOME\b|\{HOME\})/, '~'),
  );
  const globFolders = isPathField(word) ? tidied.map((part) => /^[^*?]*[\\/](?=[^\\/]*[*?])/.exec(part)?.[0]) : [];
  return [...new Set([text, ...tidied, ...globFolders.filter((folder) => folder !== undefined)])];
}

function mentionOf(text: string, word: string): Mention | undefined {
  const trimmed = text.trim();
  if (trimmed === '') return undefined;
  if (URL_SHAPE.test(trimmed)) return urlMention(trimmed);
  if (URL_FIELD.test(word) && HOST_SHAPE.test(trimmed) && !PATH_SHAPE.test(text)) return urlMention(trimmed);

  const couldBeOneName = !text.includes('\n') || /(^|[\\/])\.\.[\\/]/.test(text);
  const isPath = isPathField(word) || (couldBeOneName && (PATH_OR_CODE_FIELD.test(word) || PATH_SHAPE.test(text)));
  if (!isPath) return undefined;
  if (isPathField(word) || !/^\/[^/\\]/.test(text)) return { kind: 'path', text, isBase: FOLDER_FIELD.test(word) };
  // Without dot segments, the beginning of a long text says where all of it would lead.
  return text.length > LIMITS.pathLength && !DOT_SEGMENT.test(text)
    ? { kind: 'path', text: text.replace(/\/+/g, '/').slice(0, CUT_LENGTH), mayBeText: 'cut' }
    : { kind: 'path', text, mayBeText: 'whole' };
}

/** Some servers parse an argument that arrives as JSON in a string. */
function embeddedJson(text: string): unknown {
  try {
    return /^\s*[[{]/.test(text) ? JSON.parse(text) : undefined;
  } catch {
    return undefined;
  }
}

function mentionsIn(value: unknown, word: string, depth: number): Mention[] {
  if (depth > DEEPEST) throw invalid(msg('error.request.argumentsTooDeep', { limit: DEEPEST }));
  if (typeof value === 'string') {
    if (PROSE_FIELD.test(word)) return [];
    const spellings = spellingsOf(value, word).flatMap((text) => mentionOf(text, word) ?? []);
    return [...spellings, ...mentionsIn(embeddedJson(value), word, depth + 1)];
  }
  if (typeof value !== 'object' || value === null) return [];
  if (Array.isArray(value)) return value.flatMap((item) => mentionsIn(item, word, depth + 1));
  return Object.entries(value).flatMap(([field, item]) => {
    const inner = keywordOf(field);
    return [
      ...mentionsIn(field, '', depth),
      ...mentionsIn(item, WRAPPER_FIELD.test(inner) && isPathField(word) ? word : inner, depth + 1),
    ];
  });
}

/**
 * Finds them at any depth, by their own shape or by the name of their field. In a request that only reads, a URL with
 * a scheme of the server's own, such as `notes://today`, names nothing outside the server.
 */
export function mentionsOf(args: unknown, purpose: 'call' | 'read' = 'call'): Mention[] {
  const mentions = mentionsIn(args, '', 0).filter(
    ({ kind, text }) => purpose === 'call' || kind === 'path' || WEB_URL.test(text),
  );
  if (mentions.some(({ kind, text }) => kind === 'path' && text.length > LIMITS.pathLength))
    throw invalid(msg('error.request.argumentTooLong', { limit: LIMITS.pathLength }));
  return mentions;
}
