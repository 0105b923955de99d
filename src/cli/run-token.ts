import { existsSync, readFileSync } from 'node:fs';

/** The run's token under `assent run`. It takes priority over a key, which may have more rights than the run. */
export function runToken(): string | undefined {
  const file = process.env.ASSENT_RUN_HEADERS;
  if (!file) return undefined;
  const token = existsSync(file) && /^authorization: *Bearer +(\S+)/im.exec(readFileSync(file, 'utf8'))?.[1];
  if (!token) throw new Error(`${file}, which ASSENT_RUN_HEADERS names, holds no run token. The run may have ended.`);
  return token;
}
