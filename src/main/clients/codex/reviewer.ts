import { join } from 'node:path';
import type { Machine } from '../../effects/machine.ts';
import { LOCAL_FILES } from '../local-files.ts';
import { CONFIG_FILE } from './config.ts';

/** A long turn puts its settings this far from the transcript's end. */
const TRANSCRIPT_BYTES = 32 * 1024 * 1024;

/**
 * Whether Codex would put its question to its own reviewing model and not to the person. The hook's input does not say,
 * but the transcript records it for each turn. Where that is missing, the user's settings say.
 */
export function hasAutomaticReview(transcriptPath: string | null | undefined, { home, isLocal }: Machine): boolean {
  if (!isLocal) return true;
  const transcript = (transcriptPath && LOCAL_FILES.tail(transcriptPath, TRANSCRIPT_BYTES)) || '';
  // Only a line's own type counts, since a tool's arguments are recorded as nested JSON.
  const turn = transcript.match(/^\{[^{\n]{0,200}"type":"turn_context".*/gm)?.at(-1);
  const settings = turn ?? LOCAL_FILES.whole(join(home, '.codex', CONFIG_FILE));
  return /^[^#\n]*approvals_reviewer"?\s*[:=]\s*["'](?!user["'])/m.test(settings ?? '');
}
