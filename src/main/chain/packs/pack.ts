import type { Effect } from '../../../shared/effect.ts';
import type { Result } from '../../../shared/permission.ts';
import type { PackInfo } from '../../../shared/policy.ts';
import type { Situation } from '../situation.ts';

export interface Pack extends PackInfo {
  /** `isAdded`: one of the user's additions to this pack covers the effect. */
  judge(effect: Effect, situation: Situation, isAdded: boolean): Result | undefined;
}

export const allowIf = (holds: boolean | undefined): Result | undefined => (holds ? 'Allowed' : undefined);
