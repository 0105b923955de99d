import type { Decision } from '../../shared/decision.ts';

/** The explanation of a decision that is sent to the model. */
export const reasonFor = ({ explanation, message }: Decision) =>
  `Assent: ${explanation}${message ? ` Their note: ${message}` : ''}`.toWellFormed();
