import { randomUUID } from 'node:crypto';
import type { Answer, Approval, Question } from '../../shared/approval.ts';
import { notFound } from '../../shared/errors.ts';
import { LIMITS } from '../../shared/limits.ts';

const MISSED_KEPT = 100;
const REPEAT_WINDOW_MS = 10 * 60_000;

export interface Answered {
  how: 'answered';
  answer: Answer;
  by: { id: string; name: string };
}

/** `settled`: a rule or a remembered answer has made the question needless. */
export type Ending = Answered | { how: 'settled' | 'timeout' | 'withdrawn' | 'quit' | 'crowded' };

export interface Asking {
  companyId: string;
  responsibleUserId?: string;
  question: Question;
  /** Requests with the same key are the same request. */
  key: string;
  timeoutMs: number;
  signal?: AbortSignal;
  isStillOpen?: () => Promise<boolean>;
}

interface Entry {
  approval: Approval;
  key: string;
  deadline: number;
  timer: NodeJS.Timeout;
  callers: Set<(ending: Ending) => void>;
  isStillOpen?: () => Promise<boolean>;
}

const askerOf = (question: Question) => (question.kind === 'administration' ? undefined : question.agent.id);

/** The questions that wait for a person, oldest first, and those that nobody answered. */
export class ApprovalQueue {
  readonly #waiting = new Map<string, Entry>();
  #missed: Entry[] = [];
  readonly #repeats = new Map<string, { answered: Answered; until: number }>();
  readonly #now: () => number;
  readonly #changed: (companyId: string) => void;
  #closed = false;

  constructor(now: () => number, changed: (companyId: string) => void) {
    this.#now = now;
    this.#changed = changed;
  }

  waiting(): Approval[] {
    return Array.from(this.#waiting.values(), ({ approval }) => approval);
  }

  /** Newest first. */
  missed(): Approval[] {
    return this.#missed.map(({ approval }) => approval);
  }

  ask(asking: Asking): Promise<Ending> {
    if (this.#closed) return Promise.resolve({ how: 'quit' });
    if (asking.signal?.aborted) return Promise.resolve({ how: 'withdrawn' });
    const repeat = this.#takeRepeat(asking.key);
    if (repeat) return Promise.resolve(repeat);

    const entry = this.#waiting.values().find(({ key }) => key === asking.key) ?? this.#open(asking);
    if (!entry) return Promise.resolve({ how: 'crowded' });
    return new Promise((resolve) => {
      const hangUp = () => {
        entry.callers.delete(end);
        resolve({ how: 'withdrawn' });
        if (entry.callers.size === 0) this.#end(entry, { how: 'withdrawn' });
      };
      const end = (ending: Ending) => {
        asking.signal?.removeEventListener('abort', hangUp);
        resolve(ending);
      };
      entry.callers.add(end);
      asking.signal?.addEventListener('abort', hangUp, { once: true });
      this.#changed(asking.companyId);
    });
  }

  /** A waiting or missed question. */
  get(companyId: string, id: string): Approval {
    this.expireOverdue();
    const entry = this.#waiting.get(id) ?? this.#missed.find(({ approval }) => approval.id === id);
    if (entry?.approval.companyId !== companyId) throw notFound();
    return entry.approval;
  }

  /** Allowing a missed request lets its agent repeat it once. */
  answer({ id, companyId }: Approval, answered: Answered) {
    const missed = this.#missed.find(({ approval }) => approval.id === id);
    const waiting = this.#waiting.get(id);
    if (waiting) this.#end(waiting, answered);
    if (!missed) return;
    this.#missed = this.#missed.filter((entry) => entry !== missed);
    if (answered.answer.result === 'Allowed') {
      this.#repeats.set(missed.key, { answered, until: this.#now() + REPEAT_WINDOW_MS });
    }
    this.#changed(companyId);
  }

  /** Ends the questions that no longer need a person. */
  async review() {
    for (const entry of [...this.#waiting.values()]) {
      if (entry.isStillOpen && !(await entry.isStillOpen())) this.#end(entry, { how: 'settled' });
    }
  }

  /** Timers stand still while the machine sleeps; deadlines do not. */
  expireOverdue() {
    for (const entry of this.#waiting.values()) if (this.#now() >= entry.deadline) this.#expire(entry);
  }

  close() {
    this.#closed = true;
    for (const entry of this.#waiting.values()) this.#end(entry, { how: 'quit' });
  }

  #takeRepeat(key: string): Answered | undefined {
    const repeat = this.#repeats.get(key);
    this.#repeats.delete(key);
    return repeat && this.#now() < repeat.until ? repeat.answered : undefined;
  }

  #open({ companyId, responsibleUserId, question, key, timeoutMs, isStillOpen }: Asking): Entry | undefined {
    const fromSameAsker = this.waiting().filter((approval) => askerOf(approval) === askerOf(question));
    if (fromSameAsker.length >= LIMITS.waitingPerAgent) return undefined;

    const createdAt = new Date();
    const entry: Entry = {
      approval: {
        ...question,
        id: randomUUID(),
        companyId,
        responsibleUserId,
        createdAt: createdAt.toISOString(),
        expiresAt: new Date(createdAt.getTime() + timeoutMs).toISOString(),
      },
      key,
      deadline: this.#now() + timeoutMs,
      timer: setTimeout(() => this.#expire(entry), timeoutMs),
      callers: new Set(),
      isStillOpen,
    };
    this.#waiting.set(entry.approval.id, entry);
    // The repeat takes over from the missed one, so that one request is never allowed twice.
    this.#missed = this.#missed.filter((missed) => missed.key !== key);
    return entry;
  }

  #expire(entry: Entry) {
    if (entry.approval.kind !== 'administration') this.#missed = [entry, ...this.#missed].slice(0, MISSED_KEPT);
    this.#end(entry, { how: 'timeout' });
  }

  #end(entry: Entry, ending: Ending) {
    if (!this.#waiting.delete(entry.approval.id)) return;
    clearTimeout(entry.timer);
    for (const end of entry.callers) end(ending);
    entry.callers.clear();
    this.#changed(entry.approval.companyId);
  }
}
