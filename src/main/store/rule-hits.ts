import { decidingRuleIds, type EffectTrace } from '../../shared/decision.ts';
import type { Store } from './database.ts';

const SAVE_AFTER_MS = 500;
/** More entries than a gate can write in that time. */
const MOST_UNSAVED_ENTRIES = 5000;

/** Counts how often each rule decides. The counts are saved in batches, since a write for each would slow decisions. */
export class RuleHits {
  readonly #store: Store;
  readonly #unsaved = new Map<string, { count: number; at: number }>();
  #timer?: NodeJS.Timeout;

  constructor(store: Store) {
    this.#store = store;
  }

  /** Call it once the decision is in the audit log. */
  note(effects: readonly EffectTrace[], at = Date.now()) {
    for (const id of new Set(decidingRuleIds(effects))) {
      this.#unsaved.set(id, { count: (this.#unsaved.get(id)?.count ?? 0) + 1, at });
      this.#timer ??= setTimeout(() => this.save(), SAVE_AFTER_MS).unref();
    }
  }

  /** Call it before reading the counts. It does nothing in a transaction, which could be rolled back. */
  save() {
    if (this.#unsaved.size > 0 && !this.#store.isInTransaction) this.#write();
  }

  /** Call it at the start, to count from the audit log what a killed gate had not saved. */
  recover() {
    try {
      this.#countFromLog();
    } catch (error) {
      // Damage in the log must not keep the gate from starting.
      console.error(error);
    }
  }

  #countFromLog() {
    const saved = this.#store.get<{ value: string }>(`SELECT value FROM settings WHERE name = 'hits_saved_to'`);
    if (!saved) return this.#write();
    const rows = this.#store.all<{ at: number; rest: string }>(
      `SELECT at, rest FROM audit WHERE id > max(?, (SELECT max(id) FROM audit) - ?)
       AND kind = 'decision' AND instr(rest, '"source":"rule"') AND json_valid(rest) ORDER BY id`,
      ...[Number(saved.value), MOST_UNSAVED_ENTRIES],
    );
    for (const { at, rest } of rows) this.note((JSON.parse(rest) as { effects: EffectTrace[] }).effects, at);
  }

  #write() {
    const store = this.#store;
    clearTimeout(this.#timer);
    this.#timer = undefined;
    try {
      store.transaction(() => {
        for (const [id, { count, at }] of this.#unsaved) {
          const lastUsedAt = new Date(at).toISOString();
          store.run('UPDATE rules SET hits = hits + ?, last_used_at = ? WHERE id = ?', count, lastUsedAt, id);
        }
        store.run(`REPLACE INTO settings (name, value) SELECT 'hits_saved_to', ifnull(max(id), 0) FROM audit`);
      });
      this.#unsaved.clear();
    } catch {
      // The counts are kept for the next try, and the next decision reports a disk that cannot be written.
    }
  }
}
