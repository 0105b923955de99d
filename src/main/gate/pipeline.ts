import { isDeepStrictEqual } from 'node:util';
import { denial, openEffects, type Decision } from '../../shared/decision.ts';
import { localizedOf } from '../../shared/errors.ts';
import { msg } from '../../shared/messages/index.ts';
import type { GateRequest } from '../../shared/request.ts';
import { onlyReads } from '../access/confinement.ts';
import type { ApprovalQueue, Ending } from '../approvals/queue.ts';
import type { RecentAllows } from '../approvals/recent-allows.ts';
import { waitFor } from '../approvals/wait.ts';
import type { DecisionContext, Recorder } from '../audit/recorder.ts';
import type { Checkpoint } from '../checkpoints/checkpoints.ts';
import { reidentify } from '../identity/identify.ts';
import type { Snapshot } from '../rules/snapshots.ts';
import type { Sessions } from '../sessions/sessions.ts';
import { askerOf } from './asker.ts';
import { allowedBy, denialFor } from './endings.ts';
import { questionContextOf } from './facts/index.ts';
import { judge } from './judge.ts';
import type { Caller, Chain, Given, Judgement, JudgeSources, Checked } from './judgement.ts';
import { effectKey, questionOf, requestKey, wereAllShown, withSuggestion } from './question.ts';
import type { Release } from './release.ts';
import { withStance } from './stance.ts';

interface Parts extends JudgeSources {
  approvals: ApprovalQueue;
  recentAllows: RecentAllows;
  recorder: Recorder;
  release: Release;
  sessions: Sessions;
}

/** A request on its way through the pipeline. */
interface Call {
  caller: Caller;
  request: GateRequest;
  checkpoint?: Checkpoint;
}

type Outcome = Judgement & Pick<DecisionContext, 'answeredBy' | 'wasAsked'> & Pick<Call, 'checkpoint'>;

type Released = { decision: Decision } & Pick<Checked, 'ticket'>;

/** Reuses an earlier allow of the same call in place of a question. Returns undefined if it does not cover the call. */
export type EarlierAllow = (asked: Decision, chain: Chain) => Decision | undefined;

const sessionStopped = () => denial('chain', 'session_stopped', msg('session.stopped'));

const isReadingCommand = ({ sessionId }: GateRequest, chain?: Chain) =>
  sessionId !== undefined && chain?.confinement !== undefined && chain.effects.every(onlyReads);

const sightingOf = ({ actor, machine }: Caller, { sessionId, cwd }: GateRequest) => ({
  actor,
  machine,
  sessionId,
  cwd,
});

/** Takes a request from authorization to its audit entry. */
export class Pipeline {
  readonly #parts: Parts;

  constructor(parts: Parts) {
    this.#parts = parts;
  }

  /** Stages 3 to 6, with the facts that they used. */
  async judge(caller: Caller, request: GateRequest, given?: Given): Promise<Judgement> {
    const judged = await judge(this.#parts, caller, request, given);
    const isStopped = judged.chain && this.#parts.sessions.refuses(caller.actor, request);
    return isStopped ? { project: judged.project, decision: sessionStopped() } : withStance(judged, caller.stance);
  }

  /** What would be decided now. Nobody is asked and nothing is recorded. `trial` replaces what is stored. */
  evaluate = async (caller: Caller, request: GateRequest, trial?: Partial<Snapshot>): Promise<Decision> =>
    (await this.judge(caller, request, { trial })).decision;

  /** Judges, asks a person if it must, prepares an allowed call, and records. Never returns AskUser. */
  async check(caller: Caller, request: GateRequest, earlier?: EarlierAllow): Promise<Checked> {
    const judged = await this.#judgeWithCheckpoint(caller, request);
    const { checkpoint } = judged;
    const outcome = await this.#settle({ caller, request, checkpoint }, judged, earlier);
    const { ticket, decision } = this.#release(
      { caller, request, checkpoint: outcome.checkpoint ?? checkpoint },
      outcome,
    );
    const recorded = this.#parts.recorder.decision(caller.actor, request, decision, {
      projectId: judged.project?.id,
      answeredBy: outcome.answeredBy,
      wasAsked: outcome.wasAsked,
      onlyReads: isReadingCommand(request, judged.chain) || undefined,
    });
    this.#parts.sessions.noteCall(sightingOf(caller, request));
    return ticket && recorded.result === 'Allowed' ? { ...recorded, ticket } : recorded;
  }

  /** Judges again if the checkpoint fails or leaves out other paths than was assumed. */
  async #judgeWithCheckpoint(caller: Caller, request: GateRequest): Promise<Outcome> {
    const judged = await this.judge(caller, request);
    const { decision, chain } = judged;
    const taking = chain && decision.result !== 'Denied' ? this.#parts.release.checkpoint(chain) : undefined;
    if (!taking) return judged;
    const checkpoint = await taking;
    const isAsAssumed = checkpoint.ok && isDeepStrictEqual(checkpoint.tooLarge, chain?.tooLarge);
    return { ...(isAsAssumed ? judged : await this.judge(caller, request, { checkpoint })), checkpoint };
  }

  async #settle(call: Call, judged: Judgement, earlier?: EarlierAllow): Promise<Outcome> {
    const [{ recentAllows }, { decision, chain }] = [this.#parts, judged];
    if (!chain || decision.result === 'Denied') return judged;
    // A repeated request uses up its one-time allow, even if a rule would have allowed it.
    const hasRepeats = recentAllows.list('repeat').length > 0;
    const repeat = hasRepeats ? recentAllows.take('repeat', requestKey(call.caller, call.request, chain)) : undefined;
    if (decision.result === 'Allowed') return judged;
    if (repeat && wereAllShown(decision, repeat.decision))
      return { chain, decision: repeat.decision, answeredBy: repeat.answeredBy };
    const allowed = earlier?.(decision, chain);
    return allowed ? { chain, decision: allowed } : this.#ask(call, decision, chain);
  }

  async #ask(call: Call, judged: Decision, chain: Chain): Promise<Outcome> {
    const [{ approvals, snapshots, sessions }, { caller, request }] = [this.#parts, call];
    const background = await questionContextOf(this.#parts.store, caller, request, chain);
    // The session may have been stopped while the checkpoint was made.
    if (sessions.refuses(caller.actor, request)) return { decision: sessionStopped() };
    const session = sessions.noteQuestion(sightingOf(caller, request));
    const question = questionOf(askerOf(this.#parts, caller), request, chain, session);
    const ending = await approvals.ask({
      companyId: caller.actor.companyId,
      responsibleUserId: chain.responsibleUserId,
      question: { ...question, ...background },
      key: requestKey(caller, request, chain),
      openParts: JSON.stringify([judged.confinement, openEffects(judged.effects).map(effectKey)]),
      timeoutMs: waitFor(snapshots.settings, request.patienceMs),
      signal: caller.signal,
      isStillOpen: async () => (await this.#judgeAgain(call)).decision.result === 'AskUser',
    });
    const asked = { ...judged, effects: question.effects.map(withSuggestion) };
    const outcome = await this.#conclude(call, chain, asked, ending);
    const answeredBy = ending.how === 'answered' ? ending.by : undefined;
    return { ...outcome, answeredBy, wasAsked: ending.how !== 'crowded' };
  }

  async #conclude(call: Call, chain: Chain, asked: Decision, ending: Ending): Promise<Outcome> {
    const refused = (decision: Decision, { effects, confinement }: Decision) => ({
      decision: { ...decision, effects, confinement },
    });
    const isAllowed = ending.how === 'answered' && ending.answer.result === 'Allowed';
    if (!isAllowed && ending.how !== 'settled') return refused(denialFor(ending), asked);

    // The project may have changed while the question waited.
    const later = await this.#parts.release.checkpoint(chain);
    const checkpoint = later?.ok ? later : call.checkpoint;
    const now = { ...(await this.#judgeAgain({ ...call, checkpoint })), checkpoint };
    if (now.decision.result === 'Denied') return now;
    if (ending.how !== 'answered')
      return now.decision.result === 'Allowed' ? now : refused(denialFor(ending), now.decision);
    if (wereAllShown(now.decision, asked)) return { ...now, decision: allowedBy(ending.answer, asked) };
    return refused(denial('approval', 'cancelled', msg('decision.effectsChanged')), now.decision);
  }

  async #judgeAgain({ caller, request, checkpoint }: Call): Promise<Judgement> {
    try {
      const actor = reidentify(this.#parts.store, caller.actor, this.#parts.now());
      if (!actor) return { decision: denial('identify', 'unauthenticated', msg('decision.credentialEnded')) };
      return await this.judge({ ...caller, actor }, request, { checkpoint });
    } catch (error) {
      return { decision: denial('effects', 'error', localizedOf(error)) };
    }
  }

  #release({ caller, request, checkpoint }: Call, { decision, chain }: Outcome): Released {
    if (decision.result !== 'Allowed' || !chain) return { decision };
    if (this.#parts.sessions.refuses(caller.actor, request)) return { decision: sessionStopped() };
    try {
      return { decision, ticket: this.#parts.release.release(caller, request, chain, checkpoint) };
    } catch (error) {
      const failed = denial('sandbox', 'error', msg('decision.releaseFailed', { cause: localizedOf(error) }));
      return { decision: { ...failed, effects: decision.effects } };
    }
  }
}
