import { clearLine, createInterface, cursorTo } from 'node:readline';
import type { Answer, Approval } from '../../../shared/approval.ts';
import { QUIET_MS } from '../../../shared/dialog.ts';
import { timeLeft } from '../approvals.ts';
import { questionLines } from './question-text.ts';
import { HELP, readTyped } from './typed-line.ts';

export type Questions = Record<'approvals' | 'missed', Approval[]>;

interface Shown {
  approval: Approval;
  number: number;
  shownAt: number;
  isMissed: boolean;
}

/** Prints questions above a prompt, and reads the answers. */
export class QuestionScreen {
  // Without a history, an arrow key cannot bring back an answer.
  readonly #terminal = createInterface({ input: process.stdin, output: process.stdout, prompt: '> ', historySize: 0 });
  readonly #shown = new Map<string, Shown>();
  #count = 0;
  #lineBeganAt?: number;

  constructor(answer: (approval: Approval, answer: Answer) => Promise<unknown>, onQuit: () => void) {
    process.stdin.prependListener('keypress', () => {
      if (this.#terminal.line === '') this.#lineBeganAt = performance.now();
    });
    this.#terminal.on('close', onQuit).on('line', (line) => {
      const typed = readTyped(line.trim());
      if (typed === 'quit') return this.close();
      if (typed === 'list') return this.#list();
      if (typed === 'help') return this.say(HELP);
      const shown = this.#shown.values().find(({ number }) => number === typed.number);
      if (!shown) return this.say(`There is no open question #${typed.number}.`);
      if ((this.#lineBeganAt ?? 0) < shown.shownAt + QUIET_MS)
        return this.say(`That was typed as #${shown.number} appeared, so it does not count. Read it, then answer.`);
      void answer(shown.approval, typed.answer).then(() => this.say());
    });
  }

  /** Prints above whatever is being typed. */
  say(...lines: string[]) {
    cursorTo(process.stdout, 0);
    clearLine(process.stdout, 0);
    if (lines.length > 0) console.log(lines.join('\n'));
    this.#terminal.prompt(true);
  }

  show({ approvals, missed }: Questions) {
    const open = new Set([...approvals, ...missed].map(({ id }) => id));
    for (const [id, { number }] of this.#shown) {
      if (open.has(id)) continue;
      this.#shown.delete(id);
      this.say(`#${number} is closed.`);
    }
    for (const approval of missed.toReversed()) this.#note(approval, true);
    for (const approval of approvals) this.#note(approval, false);
  }

  close() {
    this.#terminal.close();
  }

  #note(approval: Approval, isMissed: boolean) {
    const known = this.#shown.get(approval.id);
    if (!known) {
      const shown = { approval, isMissed, number: ++this.#count, shownAt: performance.now() };
      this.#shown.set(approval.id, shown);
      this.#print(shown);
      if (!isMissed) process.stdout.write('\u0007');
    } else if (isMissed && !known.isMissed) {
      known.isMissed = true;
      this.say(`#${known.number} was missed, and denied. Allowing it now lets the agent repeat it once.`);
    }
  }

  #print({ approval, number, isMissed }: Shown) {
    this.say(
      ...questionLines(approval, number, isMissed ? 'missed' : timeLeft(approval), process.stdout.columns || 80),
    );
  }

  #list() {
    if (this.#shown.size === 0) this.say('Nothing is waiting.');
    for (const shown of this.#shown.values()) this.#print(shown);
  }
}
