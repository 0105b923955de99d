import { placeOf, type Effect } from '../../shared/effect.ts';
import { msg, type Message } from '../../shared/messages/index.ts';
import { isWithin } from '../../shared/paths.ts';
import { match } from '../chain/matching.ts';
import type { AgentFacts, ScopeFacts, TaskReach } from './facts.ts';

/** A command whose listed effects are not all that it may do. */
const isUnbounded = (effect: Effect) =>
  effect.permissionType === 'CommandLine' &&
  (effect.nature === 'other' || effect.nature === 'task' || !!effect.opaque || effect.sensitive === 'runs_program');

/** Ignores a tool's own claim to be read-only. */
export const onlyReads = (effect: Effect) =>
  effect.permissionType === 'CommandLine'
    ? !isUnbounded(effect) && effect.nature !== 'edits'
    : effect.permissionType !== 'Function' && effect.access === 'read';

const sends = (effect: Effect) => effect.permissionType === 'CommandLine' && effect.sends;

const downloads = (effect: Effect) =>
  effect.permissionType === 'CommandLine' && (effect.downloads ?? effect.summary === 'transfers');

/** A command whose files and hosts are all effects of their own, so its working folder does not matter. */
const namesAllItTouches = (effect: Effect) =>
  effect.permissionType === 'CommandLine' &&
  !isUnbounded(effect) &&
  !effect.needsOutside &&
  (effect.summary === 'transfers' || !(sends(effect) || downloads(effect)));

/** An alias of a connection's host. Only denies look at it; a scope checks the real host. */
export const isHostAlias = (effect: Effect) =>
  effect.permissionType === 'NetworkAccess' && effect.tunnel !== undefined && effect.speculative === true;

function isPlacedIn(effect: Effect, folders: readonly string[]): boolean {
  const place = placeOf(effect);
  return place !== undefined && folders.some((folder) => isWithin(place, folder));
}

/** Whether a file is inside one of the folders, or a command runs in one or names all that it touches. */
function staysIn(effect: Effect, folders: readonly string[]): boolean {
  if (effect.permissionType === 'CommandLine')
    return (effect.nature === 'free' && !effect.opaque) || namesAllItTouches(effect) || isPlacedIn(effect, folders);
  // An argument that only may be a path is no breach while its command runs inside the folders.
  const isGuess = effect.permissionType === 'FileAccess' && effect.speculative && !effect.sensitive;
  if (isGuess && (!effect.via || isPlacedIn(effect.via, folders))) return true;
  return !effect.opaque && isPlacedIn(effect, folders);
}

const isInReach = (effect: Effect, { folders, patterns }: TaskReach) =>
  staysIn(effect, folders) || patterns.some((pattern) => match({ pattern, result: 'Allowed' }, effect) === 'yes');

/** Why the scope does not cover an effect. */
export function scopeObjection(scope: ScopeFacts, effect: Effect): Message | undefined {
  switch (scope.kind) {
    case 'standard':
      return undefined;
    case 'task_bridge':
      if (isInReach(effect, scope)) return undefined;
      return msg(effect.permissionType === 'CommandLine' ? 'refusal.taskScopeCommand' : 'refusal.taskScope');
    case 'watchdog':
      return onlyReads(effect) || isInReach(effect, scope) ? undefined : msg('refusal.watchdogScope');
    case 'skill_test': {
      // A file command's targets are checked as separate effects, so its working folder does not matter.
      const isFileCommand = effect.permissionType === 'CommandLine' && !isUnbounded(effect);
      return !sends(effect) && (onlyReads(effect) || isFileCommand || staysIn(effect, [scope.folder]))
        ? undefined
        : msg('refusal.skillTestScope', { folder: scope.folder });
    }
    default:
      return msg('refusal.unknownScope');
  }
}

/** Why a low-trust run may not have an effect. */
export function trustObjection(workspace: readonly string[], effect: Effect): Message | undefined {
  if (effect.sensitive === 'secret') return msg('refusal.lowTrustSecret');
  if (effect.onceOnly || effect.sensitive === 'gains_control') return msg('refusal.lowTrustControl');
  if (
    sends(effect) ||
    downloads(effect) ||
    (effect.permissionType !== 'CommandLine' && effect.permissionType !== 'FileAccess')
  )
    return msg('refusal.lowTrustNetwork');
  if (staysIn(effect, workspace)) return undefined;
  return msg('refusal.lowTrustWorkspace', { workspace: workspace.join(', ') || msg('refusal.noWorkspace') });
}

export const isConfined = ({ scope, lowTrust }: AgentFacts) => scope.kind !== 'standard' || lowTrust !== undefined;

/** These name no file, yet show other programs' arguments and logs, or settings that may hold a token. */
const SHOWS_SYSTEM_STATE = /^(ps|pgrep|lsof|docker(-compose)?|podman|nerdctl|git (config|var)|go env)( |$)/;

const looksAtTheMachine = (effect: Effect) =>
  effect.permissionType === 'CommandLine' &&
  SHOWS_SYSTEM_STATE.test([effect.loose.program, effect.loose.subcommands?.[0]?.[0]].join(' '));

/** A scope cannot limit such a command, so a person must allow it each time. */
export const needsPerson = (facts: AgentFacts, effect: Effect) =>
  (isConfined(facts) && isUnbounded(effect)) || (facts.lowTrust !== undefined && looksAtTheMachine(effect));
