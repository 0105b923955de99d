import ipaddr from 'ipaddr.js';
import { AssentError } from '../../../shared/errors.ts';
import { msg } from '../../../shared/messages/index.ts';

const WINDOW_MS = 10 * 60_000;
const MOST_PER_ADDRESS = 10;
/** Higher, so that one address cannot lock a person out. */
const MOST_PER_ACCOUNT = 30;
const MOST_KEPT = 10_000;

interface Attempt {
  network: string;
  account?: string;
  at: number;
}

/** One IPv6 caller has a whole /64 to choose from. */
const networkOf = (address: string) =>
  ipaddr.IPv6.isValid(address) ? ipaddr.IPv6.parse(address).parts.slice(0, 4).join(':') : address;

/** Limits wrong guesses at a password or a link. */
export class Attempts {
  #recent: Attempt[] = [];

  /**
   * Counts a guess before it is checked, so that parallel ones count too. Returns the function that uncounts a right
   * one.
   */
  begin(now: number, address: string, account?: string): () => void {
    const attempt = { network: networkOf(address), account, at: now };
    this.#recent = this.#recent.filter(({ at }) => now - at < WINDOW_MS).slice(-MOST_KEPT);
    const fromThere = this.#recent.filter(({ network }) => network === attempt.network);
    const onAccount = this.#recent.filter((each) => account && each.account === account);
    const blocking = fromThere.at(-MOST_PER_ADDRESS) ?? onAccount.at(-MOST_PER_ACCOUNT);
    if (blocking) {
      const minutes = Math.ceil((blocking.at + WINDOW_MS - now) / 60_000);
      throw new AssentError('rate_limited', msg('error.access.tooManyAttempts', { minutes }));
    }
    this.#recent.push(attempt);
    return () => (this.#recent = this.#recent.filter((each) => each !== attempt));
  }
}
