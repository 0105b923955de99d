import type { Actor, AgentActor, BoardActor, Company } from '../../shared/access.ts';
import { AssentError } from '../../shared/errors.ts';
import { msg } from '../../shared/messages/index.ts';
import { findNamed } from '../../shared/named.ts';
import { machineOf, type FactSource } from '../access/machines.ts';
import { companiesOf, homeCompanyId, permitFor, Refused } from '../access/permit.ts';
import type { ApprovalQueue } from '../approvals/queue.ts';
import type { Recorder } from '../audit/recorder.ts';
import type { Caller } from '../gate/judgement.ts';
import type { StandingAnswers } from '../gate/standing-answers.ts';
import { boardActor } from '../identity/actors.ts';
import { authenticate, reidentify } from '../identity/identify.ts';
import type { Arrival } from '../network/arrival.ts';
import type { Network } from '../network/network.ts';
import { findAccount } from '../store/accounts.ts';
import { companyHolding, type Founding } from '../store/companies.ts';
import type { SignIns } from '../team/sign-ins.ts';
import type { Door } from './route.ts';

const RUN_HEADER = 'x-assent-run-id';
const BAD_CREDENTIAL = msg('refusal.badCredential');

interface Parts extends FactSource {
  now: () => number;
  founding: Founding;
  network: Network;
  signIns: SignIns;
  approvals: ApprovalQueue;
  standing: StandingAnswers;
  recorder: Recorder;
}

/** Stage 2: who is calling, and about which company. */
export class Callers {
  readonly #parts: Parts;

  constructor(parts: Parts) {
    this.#parts = parts;
  }

  /** The owner of this machine. */
  owner(): BoardActor {
    return boardActor(this.#parts.store, this.#parts.founding.userId);
  }

  /** An expired or revoked credential throws `Refused` and is audited. An unknown one is refused without an entry. */
  async withCredential(credential: string | undefined, headers?: Headers): Promise<Actor> {
    const { actor, ended } = await authenticate(this.#parts.store, credential ?? '', this.#parts.now());
    const refused = actor && this.#isShutOut(actor) ? actor : ended;
    if (refused) throw new Refused(refused, { reason: 'unauthenticated', detail: BAD_CREDENTIAL });
    if (!actor) throw new AssentError('unauthorized', BAD_CREDENTIAL);
    const claimedRun = headers?.get(RUN_HEADER) ?? null;
    if (claimedRun === null || claimedRun === (actor.kind === 'agent' && actor.runId)) return actor;
    throw new Refused(actor, {
      reason: 'run_mismatch',
      detail: msg('refusal.runMismatch'),
    });
  }

  /** The person behind a browser's cookie and its page's proof. `needsOrigin` is true for a write or an upgrade. */
  async withSignIn(proof: string, { incoming }: Door, needsOrigin: boolean): Promise<BoardActor> {
    const { cookie = '', origin } = incoming?.headers ?? {};
    // A browser always sends Origin with a write or an upgrade, and stage 1 has already checked its value.
    if (needsOrigin && origin === undefined) throw new AssentError('forbidden', msg('error.access.originMissing'));
    const actor = await this.#parts.signIns.actorOf(cookie, proof);
    if (!actor) throw new AssentError('unauthorized', msg('error.access.sessionEnded'));
    return actor;
  }

  /** Reloads the actor. Undefined if its credential has expired or was revoked. */
  current(actor: Actor): Actor | undefined {
    return reidentify(this.#parts.store, actor, this.#parts.now());
  }

  /**
   * The caller's permit in the company that a call names, else in the caller's company that holds one of `ids`, else in
   * the caller's first. A company that the caller cannot see is treated as absent.
   */
  permit(actor: Actor, named: string | undefined, ids: () => string[] = () => []) {
    return permitFor(this.#parts, actor, this.#companyId(actor, named, ids));
  }

  /** A remote agent needs a stored home folder, or `~` in a deny would miss. */
  agent(actor: AgentActor, arrival: Arrival, signal: AbortSignal): Caller {
    const machine = machineOf(this.#parts, actor.agentId);
    if (!machine.isLocal || arrival.isLocal) return { actor, machine, signal };
    throw new AssentError('forbidden', msg('error.access.localAgent'));
  }

  /** Audits a refused call. A log that cannot be written must not change the reply. */
  record(
    line: string,
    { actor, refusal, companyId }: { actor: Actor; refusal: Parameters<Recorder['refusal']>[3]; companyId?: string },
  ) {
    try {
      this.#parts.recorder.refusal(actor, companyId ?? homeCompanyId(this.#parts.store, actor), line, refusal);
    } catch (error) {
      console.error(error);
    }
  }

  /** `serve` can turn sign-in off for one run, which revokes nothing. Those who sign in are kept out meanwhile. */
  #isShutOut(actor: Actor): boolean {
    const { store, network, founding } = this.#parts;
    if (actor.kind === 'agent' || actor.userId === founding.userId || network.isTeamMode) return false;
    return findAccount(store, 'userId', actor.userId) !== undefined;
  }

  #companyId(actor: Actor, named: string | undefined, ids: () => string[]): string {
    if (actor.kind === 'agent') return named ?? actor.companyId;
    const { store, approvals, standing } = this.#parts;
    const companies = companiesOf(store, actor.userId);
    if (named !== undefined) return findNamed(companies, named)?.id ?? '';
    const holderOf = (id: string): Company | undefined => {
      const question = [...approvals.waiting(), ...approvals.missed()].find((approval) => approval.id === id);
      const holderId = question?.companyId ?? companyHolding(store, id);
      return companies.find((company) =>
        holderId ? company.id === holderId : standing.of(company.id).some((answer) => answer.id === id),
      );
    };
    return (companies.length > 1 && ids().map(holderOf).find(Boolean)?.id) || homeCompanyId(store, actor);
  }
}
