import { fileURLToPath } from 'node:url';
import { isObject, type Message } from './messages.ts';

/** The folders that the client has told the server about. A server may keep an older list, so none is dropped. */
export class Roots {
  readonly #uris = new Set<string>();

  get count() {
    return this.#uris.size;
  }

  /** They come as the reply to `roots/list` or, from 2026-07-28, in the `inputResponses` of a repeated request. */
  noteIn({ result, params }: Message) {
    const responses = isObject(params) && isObject(params.inputResponses) ? Object.values(params.inputResponses) : [];
    for (const answer of [result, ...responses]) {
      const roots: unknown[] = isObject(answer) && Array.isArray(answer.roots) ? answer.roots : [];
      for (const root of roots) if (isObject(root) && typeof root.uri === 'string') this.#uris.add(root.uri);
    }
  }

  /** Servers also accept a plain path for a root. Throws for a `file:` URL that names no local path. */
  folders(): string[] {
    return [...this.#uris].flatMap((uri) => {
      if (/^\s*file:/i.test(uri)) return fileURLToPath(uri);
      return uri === '' || /^[a-z][a-z\d+.-]+:/i.test(uri) ? [] : uri;
    });
  }
}
