import { randomUUID } from 'node:crypto';
import type { Answer, Approval, Question } from '../../shared/approval.ts';
import { AssentError } from '../../shared/errors.ts';
import { LIMITS } from '../../shared/limits.ts';
import { msg } from '../../shared/messages/index.ts';

/** Measured as the length of the questions' JSON. An agent's first question is accepted at any size. */
const WAITING_SIZE_PER_ASKER = 16 * 1024 * 1024;
const CALLERS_PER_QUESTION = 100;
const MISSED_KEPT = 100;
const MISSED_SIZE = 32 * 1024 * 1024;

export interface Answered {
  how: 'answered';
  answer: Answer;
  by: { id: string; name: string };
}

/** `settled`: a change, such as a new rule or a removed project, decided the request or outdated its question. */
export type Ending = Answered | { how: 'settled' | 'timeout' | 'withdrawn' | 'quit' | 'crowded' };

export interface Asking {
  companyId: string;
  responsibleUserId?: string;
  question: Question;
  /** Requests with the same key are the same request. */
  key: string;
  /** The effects that need an answer. Equal requests share a question only if these are equal too. */
  openParts?: string;
  timeoutMs: number;
  signal?: AbortSignal;
  isStillOpen?: () => Promise<boolean>;
}

interface Entry {
  approval: Approval;
  key: string;
  openParts?: string;
  size: number;
  deadline: number;
  timer: NodeJS.Timeout;
  callers: Set<(ending: Ending) => void>;
  isStillOpen?: () => Promise<boolean>;
}

/** An ended question and a hidden one get the same error, so that it does not reveal which questions exist. */
export const noSuchQuestion = () => new AssentError('not_found', msg('error.noSuchQuestion'));

const askerOf = (question: Question) => (question.kind === 'administration' ? undefined : question.agent.id);

const total = (entries: Entry[], weightOf: (entry: Entry) => number) =>
  entries.reduce((sum, entry) => sum + weightOf(entry), 0);

/** Drops the oldest entry of the agent with the most until the rest fit, so that a flood evicts only its own. */
function trimmed(newestFirst: Entry[], limit: number, weightOf: (entry: Entry) => number): Entry[] {
  if (newestFirst.length <= 1 || total(newestFirst, weightOf) <= limit) return newestFirst;
  const heaviest = Map.groupBy(newestFirst, ({ approval }) => askerOf(approval))
    .values()
    .reduce((most, own) => (total(own, weightOf) >= total(most, weightOf) ? own : most));
  return trimmed(
    newestFirst.filter((entry) => entry !== heaviest.at(-1)),
    limit,
    weightOf,
  );
}

/** The questions that wait for a person, oldest first, and those that nobody answered. */
export class ApprovalQueue {
  readonly #waiting = new Map<string, Entry>();
  #missed: Entry[] = [];
  readonly #now: () => number;
  readonly #changed: (companyId: string) => void;
  #closed = false;

  constructor(now: () => number, changed: (companyId: string) => void) {
    this.#now = now;
    this.#changed = changed;
  }

  waiting(): Approval[] {
    this.expireOverdue();
    return Array.from(this.#waiting.values(), ({ approval }) => approval);
  }

  /** Newest first. */
  missed(): Approval[] {
    this.expireOverdue();
    return this.#missed.map(({ approval }) => approval);
  }

  ask(asking: Asking): Promise<Ending> {
    if (this.#closed) return Promise.resolve({ how: 'quit' });
    if (asking.signal?.aborted) return Promise.resolve({ how: 'withdrawn' });

    this.expireOverdue();
    const same = this.#waiting
      .values()
      .find(({ key, openParts }) => key === asking.key && openParts === asking.openParts);
    const size = same?.size ?? JSON.stringify(asking.question).length;
    if (!this.#hasRoom(asking.question, size, same)) return Promise.resolve({ how: 'crowded' });
    const entry = same ?? this.#open(asking, size);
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
    if (entry?.approval.companyId !== companyId) throw noSuchQuestion();
    return entry.approval;
  }

  /** The key that a question was asked under, if it is a missed one. */
  missedKey(id: string): string | undefined {
    return this.#missed.find(({ approval }) => approval.id === id)?.key;
  }

  /** Ends a waiting question, or removes a missed one. */
  finish({ id, companyId }: Approval, ending: Ending) {
    const waiting = this.#waiting.get(id);
    if (waiting) return this.#end(waiting, ending);
    this.#missed = this.#missed.filter(({ approval }) => approval.id !== id);
    this.#changed(companyId);
  }

  /** Ends the questions that no longer need a person. */
  async review() {
    this.expireOverdue();
    for (const entry of [...this.#waiting.values()]) {
      if (entry.isStillOpen && !(await entry.isStillOpen())) this.#end(entry, { how: 'settled' });
    }
  }

  /** Checks deadlines, since timers do not run while the machine sleeps. */
  expireOverdue() {
    for (const entry of this.#waiting.values()) if (this.#now() >= entry.deadline) this.#expire(entry);
  }

  close() {
    this.#closed = true;
    for (const entry of this.#waiting.values()) this.#end(entry, { how: 'quit' });
  }

  /** Every caller holds its own copy of the request, so one that shares a question counts in full. */
  #hasRoom(question: Question, size: number, same: Entry | undefined): boolean {
    const own = [...this.#waiting.values()].filter(({ approval }) => askerOf(approval) === askerOf(question));
    const held = total(own, (entry) => entry.size * entry.callers.size);
    if (held > 0 && held + size > WAITING_SIZE_PER_ASKER) return false;
    return same ? same.callers.size < CALLERS_PER_QUESTION : own.length < LIMITS.waitingPerAgent;
  }

  #open(
    { companyId, responsibleUserId, question, key, openParts, timeoutMs, isStillOpen }: Asking,
    size: number,
  ): Entry {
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
      openParts,
      size,
      deadline: this.#now() + timeoutMs,
      timer: setTimeout(() => this.#expire(entry), timeoutMs),
      callers: new Set(),
      isStillOpen,
    };
    this.#waiting.set(entry.approval.id, entry);
    // A repeated request replaces its missed question, so that it cannot be allowed twice.
    this.#missed = this.#missed.filter((missed) => missed.key !== key);
    return entry;
  }

  #expire(entry: Entry) {
    if (entry.approval.kind !== 'administration') {
      const all = [{ ...entry, isStillOpen: undefined }, ...this.#missed];
      this.#missed = trimmed(
        trimmed(all, MISSED_KEPT, () => 1),
        MISSED_SIZE,
        ({ size }) => size,
      );
    }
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
