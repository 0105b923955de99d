import type { LiveEvent } from './events.ts';

export type Method = 'GET' | 'POST' | 'PUT' | 'PATCH' | 'DELETE';

/** What the preload script gives a page of the desktop app, as `window.assent`. */
export interface Bridge {
  request(method: Method, path: string, body?: string): Promise<{ status: number; body: string }>;
  /** Returns the function that stops listening. */
  onEvent(listener: (event: LiveEvent) => void): () => void;
  /** Opens the system's folder chooser. */
  chooseFolder(): Promise<string | undefined>;
}
