import type { AgentActor } from '../../shared/access.ts';
import type { AuditEntry } from '../../shared/audit.ts';
import type { Decision } from '../../shared/decision.ts';
import type { McpCall } from '../../shared/request.ts';
import type { RememberedAnswer } from '../../shared/rule.ts';

/** What is kept of an allow, by the later step that will use it. */
interface Kinds {
  /** For a client's second hook event about the same call. `liftsSandbox`: the person was told that it may leave it. */
  hookEvent: { decision: Decision; liftsSandbox?: boolean; callId?: string };
  /** For the MCP gateway, which sees a call after a hook has, or again after the server has asked for input. */
  mcpCall: { seenBy: 'hook' | 'gateway'; actor: AgentActor; call: McpCall; callId?: string; decision: Decision };
  /** For the repeat of a missed request that a person allowed. `listed` is its row among the remembered answers. */
  repeat: { companyId: string; listed: RememberedAnswer; decision: Decision; answeredBy: AuditEntry['answeredBy'] };
}
export type RecentAllow<Kind extends keyof Kinds> = Kinds[Kind];

/** An MCP entry must outlast the client's own prompt, which may come between the hook and the call. */
export const LIFE_MS = { hookEvent: 60_000, mcpCall: 120_000, repeat: 600_000 } as const;
const MOST_OF_A_KIND = 1000;

/** The calls that were allowed a moment ago. Each entry spares one later question about the same call. */
export class RecentAllows {
  readonly #kept: { [Kind in keyof Kinds]: Map<string, Kinds[Kind] & { until: number }> } = {
    hookEvent: new Map(),
    mcpCall: new Map(),
    repeat: new Map(),
  };
  readonly #now: () => number;

  constructor(now: () => number) {
    this.#now = now;
  }

  /** Replaces the entry with the same key. A denial only removes it. */
  keep<Kind extends keyof Kinds>(kind: Kind, key: string, allow: Kinds[Kind]) {
    const [kept, now] = [this.#kept[kind], this.#now()];
    kept.delete(key);
    if (allow.decision.result === 'Allowed') kept.set(key, { ...allow, until: now + LIFE_MS[kind] });
    for (const [oldest, { until }] of kept) {
      if (kept.size <= MOST_OF_A_KIND && now < until) break;
      kept.delete(oldest);
    }
  }

  /** The entries that have not expired, with their keys, oldest first. */
  list<Kind extends keyof Kinds>(kind: Kind): [string, Kinds[Kind]][] {
    return [...this.#kept[kind]].filter(([, { until }]) => this.#now() < until);
  }

  /** Returns an entry and removes it, so that it is used once. */
  take<Kind extends keyof Kinds>(kind: Kind, key: string): Kinds[Kind] | undefined {
    const allow = this.#kept[kind].get(key);
    this.#kept[kind].delete(key);
    return allow && this.#now() < allow.until ? allow : undefined;
  }

  drop<Kind extends keyof Kinds>(kind: Kind, which: (allow: Kinds[Kind]) => boolean) {
    for (const [key, allow] of this.#kept[kind]) if (which(allow)) this.#kept[kind].delete(key);
  }
}
