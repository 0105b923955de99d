import { english, msg, translate, type Message } from './messages/index.ts';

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

/** An error whose `message` is English, and whose `localized` a screen can translate. */
export class LocalizedError extends Error {
  readonly localized: Message;

  constructor(localized: Message, options?: ErrorOptions) {
    super(english(localized), options);
    this.localized = localized;
  }
}

/** A failure that the API reports to its caller under a stable code. */
export class AssentError extends LocalizedError {
  readonly code: ErrorCode;

  constructor(code: ErrorCode, localized: Message, options?: ErrorOptions) {
    super(localized, options);
    this.code = code;
  }
}

/** Text that is not ours to translate, such as the system's or a parser's. */
export const verbatim = (text: string) => msg('error.verbatim', { text });

export const invalid = (message: Message) => new AssentError('invalid_request', message);

/** What is absent and what is hidden get the same error, so that it does not reveal what exists. */
export const notFound = () => new AssentError('not_found', msg('error.notFound'));

/** Any error as a message, to translate or to put inside another. */
export const localizedOf = (error: unknown): Message =>
  error instanceof LocalizedError ? error.localized : verbatim(error instanceof Error ? error.message : String(error));

export const messageOf = (error: unknown, language = 'en') => translate(localizedOf(error), language);

/** The body of a reply that reports an error. */
export const errorBody = (error: unknown) =>
  ({
    error: {
      code: error instanceof AssentError ? error.code : 'internal',
      message: messageOf(error),
      ...localizedOf(error),
    },
  }) as const;

/** The code of a system or SQLite error, such as `ENOENT`. Empty if it has none. */
export const codeOf = (error: unknown) => (error instanceof Error && 'code' in error ? String(error.code) : '');
