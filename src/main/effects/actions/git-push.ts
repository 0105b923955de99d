import type { Action, Effect, RunEffect } from '../../../shared/effect.ts';
import type { Summary } from '../../../shared/messages/effects.ts';
import { literal, type Argument } from '../argument.ts';
import type { Flag } from '../programs/flags.ts';
import type { Invocation } from '../programs/invocation.ts';
import { GitRepository } from './git-repository.ts';

const SHARED_NAME =
  /^(main|master|trunk|default|dev|devel|develop|development|next|canary|beta|test|qa|uat|live|preview|gh-pages|pages)$/i;
const SHARED_FAMILY = /^(releases?|rel|stable|prod|production|preprod|staging|stage|deploy|env|lts|maint)([/_.\d-]|$)/i;
const VERSION = /^v?\d+(\.(\d+|x)\b|$)|[@/-]v?\d+\.\d+\.\d+/i;
const BRANCH_NAME = /^(?!tag$|(refs|heads|tags|remotes)\/|.*\.\.)\w[\w./+#-]*$/;

const HARMLESS_FLAG = /^(-u|--set-upstream|-q|--quiet|-v|--verbose|--(no-)?progress|--porcelain|--atomic)$/;
/** These leave the operands as they are, and become part of the action. */
const KEPT_FLAG = /^(-n|--dry-run|--no-verify|--follow-tags|-o|--push-option|-f|--force(-with-lease|-if-includes)?)$/;
const NAMES_NO_BRANCH = /^--(tags|all|branches|mirror|help)$/;

const PRINTS_CURRENT_BRANCH = /^\$\(git (branch --show-current|rev-parse --abbrev-ref HEAD)\)$/;

const isLike = (shape: RegExp) => (flag: Flag) => flag.spellings.some((spelling) => shape.test(spelling));
const isCurrentBranch = (refspec: string) => /^\+?(HEAD|@)$/i.test(refspec);

function isFeatureBranch(name: string, remote: string, repository: GitRepository): boolean {
  const defaults = [repository.defaultBranchOf(remote), ...repository.values('init.defaultbranch')];
  return (
    BRANCH_NAME.test(name) &&
    ![SHARED_NAME, SHARED_FAMILY, VERSION].some((shape) => shape.test(name)) &&
    !defaults.includes(name) &&
    !repository.hasTag(name)
  );
}

function defaultRemote(repository: GitRepository): string {
  const branch = repository.currentBranch();
  const keys = [`branch.${branch}.pushremote`, 'remote.pushdefault', `branch.${branch}.remote`];
  return keys.map((key) => repository.values(key).at(-1)).find(Boolean) ?? 'origin';
}

const followsUpstream = (repository: GitRepository) =>
  repository.values('push.default').some((mode) => /^(upstream|tracking)$/i.test(mode));

/** The refspec with the current branch and a configured destination written out. Nothing if they cannot be told. */
function resolved(refspec: string, remote: string, repository: GitRepository): string | undefined {
  if (refspec.includes(':')) return refspec;
  if (['push', 'mirror'].some((key) => repository.values(`remote.${remote}.${key}`).length > 0)) return undefined;
  const force = refspec.startsWith('+') ? '+' : '';
  const branch = isCurrentBranch(refspec) ? repository.currentBranch() : refspec.slice(force.length);
  if (branch === undefined) return undefined;
  const upstream = followsUpstream(repository) ? repository.values(`branch.${branch}.merge`).at(-1) : undefined;
  const destination = upstream?.replace(/^refs\/heads\//, '') ?? branch;
  return force + (destination === branch ? branch : `${branch}:${destination}`);
}

/** A push is remembered by where it goes: to any feature branch of a remote, or to the branches that it names. */
export function pushActions(call: Invocation, head: Argument[]): Pick<RunEffect, 'actions' | 'hasImpliedTarget'> {
  const flags = call.flags.filter(({ source }) => source.every((word) => call.args.includes(word)));
  if (flags.some(isLike(NAMES_NO_BRANCH))) return { actions: [] };

  const repository = new GitRepository(call.cwd, call.place.machine);
  const operands = call.operands.map((word) =>
    word.computed && PRINTS_CURRENT_BRANCH.test(word.text) ? literal('HEAD') : word,
  );
  const [remote = defaultRemote(repository), ...written] = operands.map(({ text }) => text);
  const refspecs = (written.length > 0 ? written : ['HEAD']).map((each) => resolved(each, remote, repository));
  const hasImpliedTarget =
    written.length === 0 || refspecs.some((each, at) => each !== written[at]) || followsUpstream(repository);

  const destinations = refspecs.flatMap((each) => each?.replace(/^\+?(.*:)?(refs\/heads\/)?/s, '') ?? []);
  // A deny or an ask that names a branch also holds where the line leaves it out.
  if (hasImpliedTarget) call.effect.loose.operands.push(remote, ...destinations);

  call.effect.push = { remote, refspecs: refspecs.filter((each) => each !== undefined) };

  const keptFlags = flags.filter((flag) => !isLike(HARMLESS_FLAG)(flag));
  const kept = [...head, ...new Set(keptFlags.flatMap(({ source }) => source))];
  const pushesMatching = written.length === 0 && repository.values('push.default').includes('matching');
  const isLiteral = [...kept, ...operands].every(({ computed, isGlob }) => !computed && !isGlob);
  const isKnown = isLiteral && !pushesMatching && keptFlags.every(isLike(KEPT_FLAG));
  if (!isKnown || !refspecs.every((each) => each !== undefined)) return { actions: [], hasImpliedTarget };

  const start = kept.map(({ text }) => text);
  const isFeature = !call.traits.sensitive && destinations.every((name) => isFeatureBranch(name, remote, repository));
  const anyFeature = [[...start, remote], start].map((words): Action => ({ only: 'feature-branches', words }));
  const named: Action = { only: 'action', words: [...start, remote, ...refspecs] };
  return { actions: isFeature ? [...anyFeature, named] : [named], hasImpliedTarget };
}

const STAYS_ON_BRANCH: Summary[] = ['stages', 'commits', 'fetches', 'pushes', 'overwrites_remote', 'changes_github'];

function mayChangeBranch(effect: Effect): boolean {
  if (effect.permissionType === 'FileAccess')
    return effect.access === 'write' && (effect.opaque === true || /\/\.git(\/|$)/i.test(effect.resource));
  return (
    effect.permissionType === 'CommandLine' && effect.nature === 'other' && !STAYS_ON_BRANCH.includes(effect.summary)
  );
}

/** The branch on disk says nothing about a line that may switch branches. Order is ignored, because of loops and `&`. */
export function dropStaleActions(effects: Effect[]): Effect[] {
  const implied = effects
    .filter((effect) => effect.permissionType === 'CommandLine')
    .filter((run) => run.hasImpliedTarget);
  if (implied.length > 0 && effects.some(mayChangeBranch))
    for (const run of implied) Object.assign(run, { actions: [], push: run.push && { ...run.push, refspecs: [] } });
  return effects;
}
