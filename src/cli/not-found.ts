import { AssentError } from '../shared/errors.ts';

/** The gate says no more than "Not found", so that it gives nothing away. A command knows what it asked for. */
export const explainNotFound =
  (sentence: string) =>
  (error: unknown): never => {
    throw error instanceof AssentError && error.code === 'not_found' ? new AssentError('not_found', sentence) : error;
  };
