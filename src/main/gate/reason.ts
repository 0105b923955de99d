import type { Decision } from '../../shared/decision.ts';

/** What the model is told. */
export const reasonFor = ({ explanation, message }: Decision) =>
  `Assent: ${explanation}${message ? ` Their note: ${message}` : ''}`.toWellFormed();
