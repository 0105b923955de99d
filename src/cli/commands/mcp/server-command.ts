import { existsSync, statSync } from 'node:fs';
import { homedir } from 'node:os';
import { resolve } from 'node:path';
import { expandHome } from '../../../main/effects/paths.ts';

/** Words that start a server, or hold its code, without saying which server it is. */
const ANONYMOUS =
  /^(npx|pnpx|bunx|uvx?|pipx|npm|pnpm|yarn|bun|deno|node|tsx|python[\d.]*|docker|env|exec|dlx|run|index|main|cli|dist|build|src|lib|bin|)$/;
const LAUNCHER_FOLDERS = /^(.*[\\/])?(?=(npx|uvx?|node|bun|deno|python[\d.]*|docker|env)(\.\w+)?$)/;

/** `npx -y @scope/server-filesystem@1 /srv` is `server-filesystem`. */
export function nameFromCommand(command: string[]): string | undefined {
  return command
    .filter((word) => !/^-|=/.test(word))
    .flatMap((word) => word.replace(LAUNCHER_FOLDERS, '').split(/[\\/]/).reverse())
    .map((name) =>
      name
        .replace(/(?<=.)[@:].*|\.(exe|cmd|py|sh|[cm]?[jt]s)$/, '')
        .replace(/[^\w-]/g, '-')
        .replace(/^[-_]+/, ''),
    )
    .find((name) => !ANONYMOUS.test(name));
}

/** The folders that a server is given, against any of which it may resolve a relative path. */
export const foldersIn = (args: string[]) =>
  args
    .map((word) => word.replace(/^--?[\w-]+=/, ''))
    .filter(Boolean)
    .map((word) => resolve(expandHome(word, homedir())))
    .filter((path) => existsSync(path) && statSync(path).isDirectory());

export const withoutCredentials = (env: NodeJS.ProcessEnv) =>
  Object.fromEntries(Object.entries(env).filter(([name]) => !/^ASSENT_/i.test(name)));
