import { existsSync, readFileSync } from 'node:fs';

/** Under `assent run`, the run's token; a key must not stand in for it, since the run may be narrower. */
export function runToken(): string | undefined {
  const file = process.env.ASSENT_RUN_HEADERS;
  if (!file) return undefined;
  const token = existsSync(file) && /^authorization: *Bearer +(\S+)/im.exec(readFileSync(file, 'utf8'))?.[1];
  if (!token) throw new Error(`${file}, which ASSENT_RUN_HEADERS names, holds no run token. The run may have ended.`);
  return token;
}
