import { invalid } from '../../shared/errors.ts';
import { msg } from '../../shared/messages/index.ts';
import { pick } from '../../shared/named.ts';
import type { RememberedAnswer, Rule } from '../../shared/rule.ts';
import type { FactSource } from '../access/machines.ts';
import type { Permit } from '../access/permit.ts';
import type { RecentAllows } from '../approvals/recent-allows.ts';
import { redact } from '../audit/redact.ts';
import type { RememberedAnswers } from '../chain/remembered.ts';
import { placeRule } from '../rules/editing.ts';
import { getAgent } from '../store/agents.ts';
import { holdsSecret } from './answer-scopes.ts';

interface Parts extends FactSource {
  remembered: RememberedAnswers;
  recentAllows: RecentAllows;
}

/** Lists and revokes the answers that are still in force: remembered ones, and one-time allows of missed requests. */
export class StandingAnswers {
  readonly #parts: Parts;

  constructor(parts: Parts) {
    this.#parts = parts;
  }

  of(companyId: string): RememberedAnswer[] {
    const { remembered, recentAllows } = this.#parts;
    const repeats = recentAllows
      .list('repeat')
      .flatMap(([, each]) => (each.companyId === companyId ? each.listed : []));
    return [...repeats, ...remembered.list(companyId)];
  }

  /** An answer may hold a secret, so it is shown only to those who could have given it. */
  visibleTo(by: Permit): RememberedAnswer[] {
    return this.of(by.companyId).filter(({ beingId: agentId, projectId }) => {
      const userId = getAgent(this.#parts.store, by.companyId, agentId).responsibleUserId;
      return by.may('approvals:answer', { projectId: projectId ?? undefined, of: { userId } });
    });
  }

  revoke(by: Permit, id: string): RememberedAnswer {
    const answer = pick(this.visibleTo(by), id);
    this.forget(by.companyId, (each) => each.id === answer.id);
    return answer;
  }

  saveAsRule(by: Permit, reference: string): Rule {
    const { id, expiresAt, once, session, ...scope } = this.revoke(by, reference);
    if (once) throw invalid(msg('error.rules.onceOnlyAnswer'));
    if (session) throw invalid(msg('session.notKept'));
    if (holdsSecret(scope, redact)) throw invalid(msg('error.rules.secretAnswer'));
    return placeRule(this.#parts, by.companyId, { ...scope, coversCurators: true });
  }

  /** Takes effect when the open transaction commits. */
  forget(companyId: string, which: (answer: RememberedAnswer) => boolean) {
    const { store, remembered, recentAllows } = this.#parts;
    store.afterCommit(() => {
      remembered.forget((each) => each.companyId === companyId && which(each.answer));
      recentAllows.drop('repeat', (each) => each.companyId === companyId && which(each.listed));
    });
  }
}
