import type { Decision, EffectTrace } from '../../../shared/decision.ts';
import { WEB_SEARCH } from '../tool-requests.ts';

/** The permission modes in which an allow skips only Claude Code's prompt, and no other check. */
const PROMPTING_MODES = ['default', 'manual', 'acceptEdits', 'bypassPermissions'];

const onlyReads = ({ permissionType, access, summary, resource }: EffectTrace) =>
  permissionType === 'CommandLine' ? summary === 'looks' : access === 'read' || resource === WEB_SEARCH;

/**
 * Whether to tell Claude Code "allow" for a call that the gate allows. In the other modes that would skip a check of its
 * own: the classifier in `auto`, the hold on changes in `plan`, the fixed list in `dontAsk`.
 */
export function maySayAllow(mode = 'default', decision: Decision): boolean {
  if (PROMPTING_MODES.includes(mode) || decision.reason === 'answered') return true;
  return decision.effects.every(onlyReads) || (mode === 'auto' && decision.confinement?.isConfined === true);
}
