import { AssentError } from '../shared/errors.ts';

/** Replaces the gate's generic "Not found" with a sentence that says what was not found. */
export const explainNotFound =
  (sentence: string) =>
  (error: unknown): never => {
    throw error instanceof AssentError && error.code === 'not_found' ? new Error(sentence) : error;
  };
