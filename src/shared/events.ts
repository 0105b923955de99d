/** The WebSocket that carries live events. */
export const EVENTS_PATH = '/api/events';

export type Topic =
  | 'approvals'
  | 'remembered'
  | 'rules'
  | 'policy'
  | 'audit'
  | 'sessions'
  | 'agents'
  | 'keys'
  | 'clients'
  | 'projects'
  | 'tool-permissions'
  | 'access'
  | 'scan'
  | 'settings';

/** Says only that something changed. Listeners fetch it, and so see no more than they may. */
export interface LiveEvent {
  topic: Topic;
  /** Absent where the whole instance is concerned. */
  companyId?: string;
}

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
        // A broken screen must not fail the caller or stop the other listeners.
        console.error(error);
      }
    }
  }
}
