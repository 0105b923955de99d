import { invalid } from '../../shared/errors.ts';
import { msg } from '../../shared/messages/index.ts';
import { findProgram } from '../effects/programs/index.ts';

const PLAIN_WORDS = /^\w[\w.+-]*( [\w@%+=:,./-]+)*$/;

export const prefixToolWords = (tool: string) => tool.trim().split(/\s+/);

/** Assent reads a known program by its own table, so naming one as a prefix tool would do nothing. */
export function assertValidPrefixTool(tool: string) {
  const words = prefixToolWords(tool);
  if (!PLAIN_WORDS.test(words.join(' '))) throw invalid(msg('error.prefixToolNotPlain', { tool }));
  if (findProgram(words[0] ?? '')) throw invalid(msg('error.prefixToolKnown', { tool }));
}
