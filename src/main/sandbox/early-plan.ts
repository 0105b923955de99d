// A client takes some milliseconds to start a command that has been allowed, and the command is planned in that time.
import { isDeepStrictEqual } from 'node:util';
import { isWithin } from '../../shared/paths.ts';
import type { Start } from './layout.ts';
import type { Plan } from './planner.ts';
import type { Profile } from './profile.ts';
import type { ConfinedCall } from './tickets.ts';

/** Changes to the system, toolchains and build settings are not watched, so a plan is used only this long. */
const USABLE_MS = 200;

/** The other profiles depend on files in folders that no index may watch. */
export const canPlanEarly = ({ opened, parents, searched, wildcards, roots }: Profile) =>
  process.platform === 'linux' &&
  opened.length + parents.length + searched.length === 0 &&
  wildcards.every(({ folders }) => folders.every((folder) => roots.some((root) => isWithin(folder, root))));

const takeInChanges = ({ indexes }: Plan) => Promise.all(indexes.map((index) => index.refresh()));

export class EarlyPlan {
  readonly call: ConfinedCall;
  /** Resolves once the plan and its placeholders are made, or have failed. */
  readonly made: Promise<Plan | undefined>;
  readonly #start: Start;
  readonly #begunAt = performance.now();
  #isMade = false;
  #isOutdated = false;

  /** `start` is that of the session's last command. */
  constructor(call: ConfinedCall, start: Start, making: Promise<Plan>) {
    this.call = call;
    this.#start = start;
    this.made = making
      .then(async (plan) => {
        await takeInChanges(plan);
        this.#isMade = true;
        return plan;
      })
      // The command's start meets the same failure, and reports it.
      .catch(() => undefined);
  }

  /** Making the plan's own placeholders is the only change that leaves it usable. */
  noteChange(isPlaceholder: boolean): void {
    this.#isOutdated ||= this.#isMade || !isPlaceholder;
  }

  /** The plan, if it is what planning again would give. */
  async planFor(start: Start): Promise<Plan | undefined> {
    const plan = await this.made;
    if (!plan || !isDeepStrictEqual(start, this.#start)) return undefined;
    await takeInChanges(plan);
    return this.#isOutdated || performance.now() - this.#begunAt > USABLE_MS ? undefined : plan;
  }
}
