import { joinPath } from '../../effects/paths.ts';
import type { Surroundings } from './skills.ts';

const SUBAGENT_ID = /^a[\da-f]{16}$/;

/**
 * Whether a message stays in this session. Any other name may be a session on another machine or in the cloud. Claude
 * Code records each subagent's name beside the transcript, and prefers a subagent to a session of the same name.
 */
export function isInSession(recipient: string, { machine: { disk }, transcript }: Surroundings): boolean {
  if (['main', 'team-lead'].includes(recipient) || SUBAGENT_ID.test(recipient)) return true;
  if (!transcript) return false;
  const folder = transcript.replace(/\.jsonl$/, '/subagents');
  return disk
    .list(folder)
    .filter(({ name }) => name.endsWith('.meta.json'))
    .some(({ name }) => disk.text(joinPath(folder, name)).includes(`"name":${JSON.stringify(recipient)}`));
}
