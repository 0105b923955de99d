import { wordsFor, type Words } from './words.ts';

type Part = 'port' | 'shortcut' | 'login';
type Sentence = (words: Words) => string;

/** What is wrong, though the gate runs. The main window shows these. */
export class Problems {
  readonly #sentences = new Map<Part, Sentence>();
  readonly #changed: () => void;

  constructor(changed: () => void) {
    this.#changed = changed;
  }

  report(part: Part, sentence: Sentence) {
    console.error(sentence(wordsFor('en')));
    this.#sentences.set(part, sentence);
    this.#changed();
  }

  clear(part: Part) {
    this.#sentences.delete(part);
    this.#changed();
  }

  has(part: Part): boolean {
    return this.#sentences.has(part);
  }

  in(words: Words): string[] {
    return Array.from(this.#sentences.values(), (sentence) => sentence(words));
  }
}
