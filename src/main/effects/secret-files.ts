// Settings files that are secret only while they hold a token.
import { baseName, folded } from '../../shared/paths.ts';
import { secretSpans } from '../audit/secret-patterns.ts';
import { realPath, type Disk, type Relocation } from './machine.ts';
import { matchExactly } from './path-globs.ts';
import { usualPaths } from './relocations.ts';
import { isSecret, isSecretPlace, TOKEN_FILES } from './sensitive-paths.ts';

const TOKEN_FILE = matchExactly(TOKEN_FILES);

/** The settings in which npm, pnpm and Yarn keep a credential. */
const REGISTRY_LOGIN =
  /(?:_auth|_authToken|_password|npmAuth(?:Token|Ident)|^key)"?[ \t]{0,9}[=:][ \t]{0,9}["']?([^\s"']+)/gim;
/** A variable, a placeholder or the path of a file. */
const REFERENCE = /^(\$[{(A-Z_]|\{(env|file):|%\w+%|<[^>]*>$|~\/|\.{0,2}\/[\w.-]+\/)/;

/** Whether a file's text holds a credential. One that is too large to read counts as holding one. */
export function holdsToken(path: string, disk: Disk): boolean {
  const file = realPath(path, disk);
  const text = disk.text(file);
  if (text === '') return disk.kind(file) === 'file' && disk.stats(file)?.size !== 0;
  return textHoldsToken(text);
}

export function textHoldsToken(text: string): boolean {
  // Dropping NUL reads UTF-16 too. Joining the items of a list finds `"--token", "…"`.
  const plain = text.replaceAll('\0', '');
  const values = [plain, plain.replace(/",\s*"|\[\s*"/g, ' ')].flatMap((each) =>
    secretSpans(each).map((span) => each.slice(...span)),
  );
  const logins = [...plain.matchAll(REGISTRY_LOGIN)].map(([, value = '']) => value);
  return [...values, ...logins].some((value) => !REFERENCE.test(value));
}

const REGISTRY_LOGIN_LINE = /^.*(_auth|_password|npmAuth|^\s*key\s*=).*$/gim;

/** A settings file that still says where packages come from, without the credentials. */
export const withoutTokens = (text: string) =>
  text
    .replace(REGISTRY_LOGIN_LINE, '')
    .split('\n')
    .map((line) => {
      const plain = line.replace(/(?<=:\/\/)[^/\s]+@/g, '');
      return secretSpans(plain).length > 0 ? '' : plain;
    })
    .join('\n');

/**
 * Whether reading the file at `path` would show a secret. `names` are the other paths that it goes by. A file that is
 * not there, or is on another machine, is judged by its name alone.
 */
export function isSecretToRead(
  path: string,
  disk: Disk,
  relocations: readonly Relocation[] = [],
  names: string[] = [],
) {
  return [path, ...names.filter((name) => name !== path), ...usualPaths(path, relocations)].some((name) =>
    TOKEN_FILE.test(folded(name)) && !isSecretPlace(name) && disk.kind(path) === 'file'
      ? holdsToken(path, disk)
      : isSecret(name),
  );
}

/** Whether a file is secret only while it holds a token. */
export const isTokenFile = (path: string) => TOKEN_FILE.test(folded(path)) && !isSecretPlace(path);

const TOKEN_FILE_NAME = matchExactly(TOKEN_FILES.map(baseName));

/** A quick pre-check for searches, so that most files skip the full check. */
export const mayBeTokenFile = (name: string) => TOKEN_FILE_NAME.test(folded(name));
