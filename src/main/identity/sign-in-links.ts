import { hashOf, newSecret } from './keys.ts';

const VALID_MS = 15 * 60_000;

/** One-time codes that sign a browser in. They live in memory only. */
export class SignInLinks {
  readonly #open = new Map<string, { userId: string; until: number }>();
  readonly #now: () => number;

  constructor(now: () => number) {
    this.#now = now;
  }

  /** The code is in the URL's fragment, which is not sent to a server or logged. */
  issue(url: string, userId: string): string {
    const code = newSecret('link');
    this.#open.set(hashOf(code), { userId, until: this.#now() + VALID_MS });
    return `${url}/#sign-in=${code}`;
  }

  /** The user that the code signs in, once. */
  redeem(code: string): string | undefined {
    const link = this.#open.get(hashOf(code));
    this.#open.delete(hashOf(code));
    return link && this.#now() < link.until ? link.userId : undefined;
  }
}
