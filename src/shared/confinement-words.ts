import type { Confinement, OutsideCause } from './confinement.ts';
import { msg, type Message } from './messages/index.ts';
import { clipped } from './visible.ts';

const QUOTED_LENGTH = 80;

type Part = { resource: string; takesLineOutside?: boolean };

/** Why a line is not confined, with the part of it that needs the outside. */
export function whyOutside(cause: OutsideCause = 'not_launched', effects: readonly Part[] = []): Message {
  if (cause !== 'needs_outside' && cause !== 'other_folder') return msg(`confinement.because.${cause}`);
  const [part, ...more] = effects.filter(({ takesLineOutside }) => takesLineOutside);
  const first = clipped(part?.resource ?? '', QUOTED_LENGTH);
  const parts = msg(more.length > 0 ? 'confinement.moreParts' : 'confinement.parts', { first, count: more.length });
  return msg(`confinement.because.${cause}`, { parts: part ? parts : msg('confinement.aPart') });
}

export const confinementSentence = ({ isConfined, cause }: Confinement, effects?: readonly Part[]) =>
  isConfined ? msg('confinement.inside') : msg('confinement.outside', { why: whyOutside(cause, effects) });
