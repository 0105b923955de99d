import { TrieRouter } from 'hono/router/trie-router';
import { TupleMap } from '../../shared/tuple-map.ts';

const MOST_MATCHES = 100;

/** Remembers its matches, since agents call the same few addresses all day. Hono's faster router rejects our paths. */
export class CachingRouter<Handler> extends TrieRouter<Handler> {
  readonly #matches = new TupleMap<ReturnType<TrieRouter<Handler>['match']>>(MOST_MATCHES);

  override match(method: string, path: string) {
    const kept = this.#matches.get([method, path]);
    if (kept) return kept;
    const match = super.match(method, path);
    this.#matches.set([method, path], match);
    return match;
  }
}
