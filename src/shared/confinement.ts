import { z } from 'zod';

/** Why a command does not run in the sandbox. */
export const OutsideCause = z.enum([
  /** Assent does not start this caller's commands. */
  'not_launched',
  'windows',
  'switched_off',
  /** The sandbox's self-test fails on this machine. */
  'unavailable',
  'not_curator',
  /** The agent's stance leaves its commands to the client. */
  'not_guarded',
  'no_project',
  /** A part of the line needs the user's credentials, a daemon or another process. */
  'needs_outside',
  /** A part of the line works in a folder outside the project. */
  'other_folder',
  /** The model asked to run the line outside. */
  'asked',
]);
export type OutsideCause = z.infer<typeof OutsideCause>;

/** Where a command runs if it is allowed. */
export const Confinement = z.object({
  isConfined: z.boolean(),
  cause: OutsideCause.optional(),
  /** The model's own reason for asking to run outside. */
  claim: z.string().optional(),
});
export type Confinement = z.infer<typeof Confinement>;
