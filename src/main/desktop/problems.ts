import { english, translate, type Message } from '../../shared/messages/index.ts';

type Part = 'port' | 'shortcut' | 'login';

/** What is wrong, though the gate runs. The main window shows these. */
export class Problems {
  readonly #messages = new Map<Part, Message>();
  readonly #changed: () => void;

  constructor(changed: () => void) {
    this.#changed = changed;
  }

  report(part: Part, message: Message) {
    console.error(english(message));
    this.#messages.set(part, message);
    this.#changed();
  }

  clear(part: Part) {
    this.#messages.delete(part);
    this.#changed();
  }

  has(part: Part): boolean {
    return this.#messages.has(part);
  }

  in(language: string): string[] {
    return Array.from(this.#messages.values(), (message) => translate(message, language));
  }
}
