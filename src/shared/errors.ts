export const ERROR_STATUS = {
  invalid_request: 400,
  unauthorized: 401,
  forbidden: 403,
  not_found: 404,
  conflict: 409,
  too_large: 413,
  rate_limited: 429,
  internal: 500,
  unavailable: 503,
} as const;
export type ErrorCode = keyof typeof ERROR_STATUS;

/** A failure whose message is written for the person or program that caused it. */
export class AssentError extends Error {
  readonly code: ErrorCode;

  constructor(code: ErrorCode, message: string, options?: ErrorOptions) {
    super(message, options);
    this.code = code;
  }
}

export const invalid = (message: string) => new AssentError('invalid_request', message);

/** One wording for the absent and the invisible, so that neither gives the other away. */
export const notFound = () => new AssentError('not_found', 'Not found.');

export const messageOf = (error: unknown) => (error instanceof Error ? error.message : String(error));
