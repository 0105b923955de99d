import { join } from 'node:path';
import type { Machine } from '../../effects/machine.ts';
import { LOCAL_FILES } from '../local-files.ts';
import { CONFIG_FILE } from './config.ts';
import { turnSettings } from './transcript.ts';

/**
 * Whether Codex would put its question to its own reviewing model and not to the person. The hook's input does not say,
 * but the transcript records it for each turn. Where that is missing, the user's settings say.
 */
export function hasAutomaticReview(transcriptPath: string | null | undefined, { home, isLocal }: Machine): boolean {
  if (!isLocal) return true;
  const settings = turnSettings(transcriptPath) ?? LOCAL_FILES.whole(join(home, '.codex', CONFIG_FILE));
  return /^[^#\n]*approvals_reviewer"?\s*[:=]\s*["'](?!user["'])/m.test(settings ?? '');
}
