import type { RunEffect } from '../../../shared/effect.ts';
import type { Argument } from '../argument.ts';
import type { Line } from './line.ts';
import type { Outcome, State } from './state.ts';

/** A command that changes the shell itself. Its effect needs no permission unless the builtin says otherwise. */
export type Builtin = (
  args: Argument[],
  context: { state: State; line: Line; effect: RunEffect; stdin?: Argument },
) => Outcome;

export const isFlag = ({ text }: Argument) => /^[-+]./.test(text);

export const giveUp = (effect: RunEffect) =>
  Object.assign(effect, { nature: 'other', opaque: true, summary: 'not_understood', runsProjectCode: true });

export const showsSecrets = (effect: RunEffect) =>
  Object.assign(effect, { nature: 'other', sensitive: 'secret', summary: 'shows_secrets' });
