import type { LiveEvent } from './events.ts';

export type Method = 'GET' | 'POST' | 'PUT' | 'PATCH' | 'DELETE';

/** What the desktop could not set up, each as a sentence for the person. */
export interface DesktopStatus {
  /** Absent while no port is open. */
  url?: string;
  problems: string[];
}

/** An error travels as a reply, since Electron would reduce a thrown one to English text. */
export interface BridgeReply {
  status: number;
  body: string;
}

/** What the preload script gives a page of the desktop app, as `window.assent`. */
export interface Bridge {
  request(method: Method, path: string, body?: string): Promise<BridgeReply>;
  /** Returns the function that stops listening. */
  onEvent(listener: (event: LiveEvent) => void): () => void;
  /** Opens the system's folder chooser. */
  chooseFolder(): Promise<string | undefined>;
  /** Streams a GET route's reply to a file that the person chooses. The body is its path, or empty if they cancel. */
  saveReply(path: string, suggestedName: string): Promise<BridgeReply>;
  /** Changes with the `settings` topic. */
  status(): Promise<DesktopStatus>;

  /** Shows the approval window at this height without taking focus. Only that window may call it. */
  showDialog(height: number): Promise<void>;
  hideDialog(): Promise<void>;
  /** The person has called for the approval window, perhaps on one question, or has closed it. */
  onDialogCommand(listener: (command: DialogCommand) => void): () => void;
}

export type DialogCommand = { action: 'open'; approvalId?: string; isMissed?: boolean } | { action: 'close' };

/** Sent over the socket in place of a key, to have a person confirm the call. */
export const CONFIRM_HEADER = 'x-assent-confirm';

/** Sent with the session cookie, which is not enough alone. */
export const PROOF_HEADER = 'x-assent-session';
