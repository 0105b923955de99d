// Most commands of a session start in the same namespaces, with the same variables. So the wrapper loads bubblewrap as
// for the last command while the gate plans the new one, and bubblewrap does nothing until it gets that plan's arguments.
import { randomId } from './network/session-network.ts';
import { dropOldest, type ConfinedCall } from './tickets.ts';
import type { StartRequest } from './wrapper.ts';

const MOST_GUESSES = 200;

export interface Guess {
  /** The command's name in its network. */
  id: string;
  /** Shell code that sets the variables, and sets `_confined` to the words that start a waiting bubblewrap. */
  code: string;
  /** Whether the processes that `code` names are still running, since their ids are then given to others. */
  isCurrent: () => boolean;
}

const keyOf = ({ networkKey }: ConfinedCall, { cwd }: StartRequest) => `${networkKey}\0${cwd}`;

export class Guesses {
  readonly #latest = new Map<string, Guess>();

  /** How the last such call started, under a new id. */
  take(call: ConfinedCall, request: StartRequest): Guess | undefined {
    const last = this.#latest.get(keyOf(call, request));
    this.#latest.delete(keyOf(call, request));
    if (!last?.isCurrent()) return undefined;
    const id = randomId();
    return { ...last, id, code: last.code.replaceAll(last.id, id) };
  }

  remember(call: ConfinedCall, request: StartRequest, guess: Guess): void {
    this.#latest.set(keyOf(call, request), guess);
    dropOldest(this.#latest, MOST_GUESSES);
  }
}
