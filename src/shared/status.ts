import { z } from 'zod';
import { DeploymentStatus } from './deployment.ts';

/** Over the port, only `running` is given. */
export const Status = z.object({
  running: z.boolean(),
  url: z.string().optional(),
  network: DeploymentStatus.optional(),
  denyAll: z.boolean().optional(),
  away: z.boolean().optional(),
  waiting: z.number().optional(),
  missed: z.number().optional(),
});
export type Status = z.infer<typeof Status>;
