import { denial, openEffects, type Decision } from '../../shared/decision.ts';
import { localizedOf } from '../../shared/errors.ts';
import { msg } from '../../shared/messages/index.ts';
import type { GateRequest } from '../../shared/request.ts';
import type { ApprovalQueue, Ending } from '../approvals/queue.ts';
import type { RecentAllows } from '../approvals/recent-allows.ts';
import type { DecisionContext, Recorder } from '../audit/recorder.ts';
import { reidentify } from '../identity/identify.ts';
import type { Snapshot } from '../rules/snapshots.ts';
import { allowedBy, denialFor } from './endings.ts';
import { judge, type Caller, type Judgement, type JudgeSources } from './judge.ts';
import { effectKey, questionOf, requestKey, wereAllShown, withSuggestion } from './question.ts';

interface Parts extends JudgeSources {
  approvals: ApprovalQueue;
  recentAllows: RecentAllows;
  recorder: Recorder;
}

type Chain = NonNullable<Judgement['chain']>;
type Outcome = { decision: Decision } & Pick<DecisionContext, 'answeredBy'>;

/** Lets an earlier allow of the same call stand in for a question. Returns nothing if it does not cover the call. */
export type EarlierAllow = (asked: Decision, chain: Chain) => Decision | undefined;

/** Takes a request from authorization to its audit entry. */
export class Pipeline {
  readonly #parts: Parts;

  constructor(parts: Parts) {
    this.#parts = parts;
  }

  /** Stages 3 to 6, with the facts that they used. */
  judge(caller: Caller, request: GateRequest, trial?: Partial<Snapshot>): Promise<Judgement> {
    return judge(this.#parts, caller, request, trial);
  }

  /** What would be decided now. Nobody is asked and nothing is recorded. `trial` replaces what is stored. */
  evaluate = async (caller: Caller, request: GateRequest, trial?: Partial<Snapshot>): Promise<Decision> =>
    (await this.judge(caller, request, trial)).decision;

  /** Judges, asks a person if it must, and records. Never returns AskUser. */
  async check(caller: Caller, request: GateRequest, earlier?: EarlierAllow): Promise<Decision> {
    const { decision, project, chain } = await this.judge(caller, request);
    const { decision: last, answeredBy } = chain
      ? await this.#settle(caller, request, decision, chain, earlier)
      : { decision };
    return this.#parts.recorder.decision(caller.actor, request, last, { projectId: project?.id, answeredBy });
  }

  async #settle(
    caller: Caller,
    request: GateRequest,
    judged: Decision,
    chain: Chain,
    earlier?: EarlierAllow,
  ): Promise<Outcome> {
    const { recentAllows } = this.#parts;
    // Any repeat uses up the allow of a missed request, even one that a rule lets through.
    const hasRepeats = judged.result !== 'Denied' && recentAllows.list('repeat').length > 0;
    const repeat = hasRepeats ? recentAllows.take('repeat', requestKey(caller, request, chain)) : undefined;
    if (judged.result !== 'AskUser') return { decision: judged };
    if (repeat && wereAllShown(judged.effects, repeat.decision.effects)) return repeat;
    const decision = earlier?.(judged, chain);
    return decision ? { decision } : this.#ask(caller, request, judged, chain);
  }

  async #ask(caller: Caller, request: GateRequest, judged: Decision, chain: Chain): Promise<Outcome> {
    const { approvals, snapshots } = this.#parts;
    const question = questionOf(caller, request, chain);
    const ending = await approvals.ask({
      companyId: caller.actor.companyId,
      responsibleUserId: chain.responsibleUserId,
      question,
      key: requestKey(caller, request, chain),
      openParts: JSON.stringify(openEffects(judged.effects).map(effectKey)),
      timeoutMs: Math.min(snapshots.settings.timeoutSeconds * 1000, request.patienceMs ?? Infinity),
      signal: caller.signal,
      isStillOpen: async () => (await this.#judgeAgain(caller, request)).result === 'AskUser',
    });
    const asked = { ...judged, effects: question.effects.map(withSuggestion) };
    const decision = await this.#conclude(caller, request, asked, ending);
    return { decision, answeredBy: ending.how === 'answered' ? ending.by : undefined };
  }

  async #conclude(caller: Caller, request: GateRequest, asked: Decision, ending: Ending): Promise<Decision> {
    const isAllowed = ending.how === 'answered' && ending.answer.result === 'Allowed';
    if (!isAllowed && ending.how !== 'settled') return { ...denialFor(ending), effects: asked.effects };

    const now = await this.#judgeAgain(caller, request);
    if (now.result === 'Denied') return now;
    const { effects } = now;
    if (ending.how !== 'answered') return now.result === 'Allowed' ? now : { ...denialFor(ending), effects };
    if (wereAllShown(effects, asked.effects)) return allowedBy(ending.answer, asked.effects);
    return {
      ...denial('approval', 'cancelled', msg('decision.effectsChanged')),
      effects,
    };
  }

  async #judgeAgain(caller: Caller, request: GateRequest): Promise<Decision> {
    try {
      const actor = reidentify(this.#parts.store, caller.actor, this.#parts.now());
      if (!actor) return denial('identify', 'unauthenticated', msg('decision.credentialEnded'));
      return await this.evaluate({ ...caller, actor }, request);
    } catch (error) {
      return denial('effects', 'error', localizedOf(error));
    }
  }
}
