import type { LiveEvent } from '../../shared/events.ts';

export class LiveEvents {
  readonly #listeners = new Set<(event: LiveEvent) => void>();

  /** Returns the function that stops listening. */
  subscribe(listener: (event: LiveEvent) => void): () => void {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }

  publish(event: LiveEvent) {
    for (const listener of this.#listeners) {
      try {
        listener(event);
      } catch (error) {
        // A broken screen must not undo a decision or keep the others from hearing of it.
        console.error(error);
      }
    }
  }
}
