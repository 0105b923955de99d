// Most commands of a session start with the same arguments. So the wrapper begins a sandbox with the last ones while the
// gate works out the new ones, and the command runs in that sandbox only if the two are equal.
import { parentOf } from '../../shared/paths.ts';
import { realPath, type Disk } from '../effects/machine.ts';
import type { Entry } from './layout.ts';
import { randomId } from './network/session-network.ts';
import { dropOldest, isWidened, type ConfinedCall } from './tickets.ts';
import type { StartRequest } from './wrapper.ts';

const MOST_GUESSES = 200;

/** How a sandbox is started, apart from its command. */
export interface Guess {
  /** The command's name in its network. */
  id: string;
  /** Shell code that sets the variables, and sets `_confined` to the words that come before the command. */
  code: string;
  placeholders: Entry[];
}

/** Calls with the same key usually start alike. A call that may not use a guess has none. */
function keyOf(call: ConfinedCall, { mode, shell, cwd, environment }: StartRequest): string | undefined {
  // The shell starts before the guess is confirmed, so it must be one that runs no file first.
  const isPlainBash = shell.endsWith('/bash') && !environment.BASH_ENV;
  if (process.platform !== 'linux' || mode === 'program' || !isPlainBash || isWidened(call)) return undefined;
  const { isFixed, needsPlaceholders, writesGitSettings, places } = call.profile;
  return JSON.stringify([call.networkKey, cwd, isFixed, needsPlaceholders, writesGitSettings, places]);
}

/**
 * The folders that hold the placeholders. It differs once one has been replaced or leads through a link, and once a
 * project has been emptied, since a project generator needs its folder to stay empty.
 */
const foldersState = ({ placeholders }: Guess, disk: Disk) =>
  JSON.stringify(
    [...new Set(placeholders.map(({ path }) => parentOf(path)))].map((folder) => [
      realPath(folder, disk),
      disk.stats(folder)?.ino,
      disk.list(folder).some(({ name }) => name !== '.git'),
    ]),
  );

export class Guesses {
  readonly #disk: Disk;
  readonly #latest = new Map<string, { guess: Guess; folders: string }>();

  constructor(disk: Disk) {
    this.#disk = disk;
  }

  /** How the last such call started, under a new id. */
  take(call: ConfinedCall, request: StartRequest): Guess | undefined {
    const key = keyOf(call, request) ?? '';
    const last = this.#latest.get(key);
    this.#latest.delete(key);
    if (!last || foldersState(last.guess, this.#disk) !== last.folders) return undefined;
    const [{ guess }, id] = [last, randomId()];
    return { ...guess, id, code: guess.code.replaceAll(guess.id, id) };
  }

  remember(call: ConfinedCall, request: StartRequest, guess: Guess): void {
    const key = keyOf(call, request);
    if (key) this.#latest.set(key, { guess, folders: foldersState(guess, this.#disk) });
    dropOldest(this.#latest, MOST_GUESSES);
  }
}
