import type { RememberedAnswer } from '../../shared/rule.ts';
import type { Clause } from './situation.ts';

export interface Remembered extends Clause {
  companyId: string;
  expiresAt: number;
  answer: RememberedAnswer;
  /** The client's own id for the session in which it was given. */
  sessionId?: string;
}

const scopeKey = ({ answer }: Remembered) =>
  JSON.stringify([
    answer.permissionType,
    answer.resourcePrefix,
    answer.access,
    answer.exact,
    answer.wildcards,
    answer.only,
    answer.outside,
    answer.projectId,
    answer.folder,
    answer.result,
    answer.session?.id,
  ]);

/** Each agent's remembered answers. They live in memory only, and so end when Assent quits. */
export class RememberedAnswers {
  readonly #byAgent = new Map<string, Remembered[]>();
  readonly #now: () => number;

  constructor(now: () => number) {
    this.#now = now;
  }

  /** Those that cover this session of the agent. Expired ones may be among them; the chain passes over those. */
  of(agentId: string, sessionId: string | undefined): readonly Remembered[] {
    return this.#byAgent.get(agentId)?.filter((each) => !each.answer.session || each.sessionId === sessionId) ?? [];
  }

  list(companyId: string): RememberedAnswer[] {
    const now = this.#now();
    const all = [...this.#byAgent.values()].flat();
    return all.filter((each) => each.companyId === companyId && now < each.expiresAt).map(({ answer }) => answer);
  }

  add(remembered: Remembered) {
    const [agentId, key, now] = [remembered.answer.beingId, scopeKey(remembered), this.#now()];
    const others = (this.#byAgent.get(agentId) ?? []).filter((each) => now < each.expiresAt && scopeKey(each) !== key);
    this.#byAgent.set(agentId, [...others, remembered]);
  }

  forget(which: (remembered: Remembered) => boolean) {
    for (const [agentId, all] of this.#byAgent)
      this.#byAgent.set(
        agentId,
        all.filter((each) => !which(each)),
      );
  }
}
