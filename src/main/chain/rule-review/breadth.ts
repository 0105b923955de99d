import { parse } from 'tldts';
import { isAssignment } from '../../../shared/commands.ts';
import { isRoot, mayBeWithin } from '../../../shared/paths.ts';
import type { Breadth } from '../../../shared/rule-review.ts';
import { literalPart, namesOf, programOf, type Matcher } from '../matching.ts';

const setOf = (list: string) => new Set(list.split(/,\s*/));

/** What follows one of these is code or another command, so an allow that stops there allows anything. */
const RUNS_WHAT_FOLLOWS = setOf(`sh, bash, zsh, dash, ksh, fish, csh, tcsh, cmd, pwsh, powershell, wsl, eval, exec,
  source, ., command, builtin, busybox, python, py, pypy, node, nodejs, deno, bun, tsx, ts-node, ruby, perl, php, lua,
  rscript, osascript, java, awk, gawk, env, sudo, doas, su, xargs, nohup, nice, time, timeout, watch, setsid, stdbuf,
  parallel, ssh, npx, pnpx, bunx, uvx, npm exec, npm x, pnpm exec, pnpm dlx, yarn exec, yarn dlx, bun x, bun run,
  deno run, deno eval, uv run, uv run python, pipx run, poetry run, poetry run python, pipenv run, conda run,
  bundle exec, mise exec, go run, docker run, docker exec, podman run, podman exec, kubectl exec`);

/** Programs that have harmless uses, and also ones that publish, delete or run other programs. */
const MULTI_PURPOSE =
  setOf(`git, gh, glab, npm, pnpm, yarn, pip, uv, cargo, go, gem, brew, apt, apt-get, dotnet, docker,
  podman, kubectl, helm, terraform, aws, gcloud, az, systemctl, find, sed, rm, dd, chmod, chown, curl, wget, rsync, scp`);

/** Anyone can host a site under these, though the Public Suffix List names only their subdomains. */
const SHARED_HOSTING = setOf(`amazonaws.com, windows.net, core.windows.net, googleusercontent.com, aliyuncs.com,
  myqcloud.com, digitaloceanspaces.com, sharepoint.com`);

const SYSTEM_FOLDER =
  /^(\/(etc|usr|var|opt|bin|mnt|media|Volumes|Library|System)|[A-Z]:\/(Users|Windows|Program Files))$/i;
const SOMEONES_HOME = /^(\/root|(\/home|([A-Z]:)?\/Users)(\/[^/]+)?)$/i;

function commandBreadth(words: string[]): Breadth | undefined {
  const program = programOf(words).replace(/(?<=[a-z])[\d.]+$/, '');
  const rest = words.slice(words.findIndex((word) => !isAssignment(word)) + 1);
  if (rest.some((word) => ['--version', '--help'].includes(word))) return undefined;
  // Flags, durations and assignments name nothing to run.
  const named = rest.filter((word) => !/^(-|[\d.]+[smhd]?$)/.test(word) && !isAssignment(word));
  if (RUNS_WHAT_FOLLOWS.has([program, ...named].join(' '))) return 'runs_anything';
  if (RUNS_WHAT_FOLLOWS.has(program) && named.length === 1 && RUNS_WHAT_FOLLOWS.has(programOf(named)))
    return 'runs_anything';
  return named.length === 0 && MULTI_PURPOSE.has(program) ? 'whole_program' : undefined;
}

function isSharedSuffix(host: string): boolean {
  // Parse a subdomain, since the list has entries such as `*.compute.amazonaws.com`.
  const { publicSuffix, isIcann, isPrivate } = parse(`any.${host}`, { allowPrivateDomains: true });
  return SHARED_HOSTING.has(host) || (Boolean(isIcann || isPrivate) && (publicSuffix?.length ?? 0) >= host.length);
}

/** Why an allow is dangerously broad, if it is. */
export function breadthOf({ pattern: whole, result, exact }: Matcher, home: string): Breadth | undefined {
  const pattern = literalPart(whole);
  if (result !== 'Allowed' || (exact && pattern === whole)) return undefined;
  if ('words' in pattern) return pattern.only ? undefined : commandBreadth(pattern.words);
  if ('name' in pattern)
    return namesOf(pattern).some((name) => /^(mcp:?)?$/.test(name) && (name !== '' || !pattern.aliases?.length))
      ? 'every_tool'
      : undefined;
  if ('host' in pattern) return !pattern.hostOnly && isSharedSuffix(pattern.host) ? 'shared_suffix' : undefined;
  const isWide = (path: string) =>
    isRoot(path) || mayBeWithin(home, path) || SYSTEM_FOLDER.test(path) || SOMEONES_HOME.test(path);
  return 'paths' in pattern && pattern.paths.some(isWide) ? 'wide_folder' : undefined;
}
