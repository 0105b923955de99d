import { z } from 'zod';
import { DeploymentStatus } from './deployment.ts';
import { Message } from './messages/index.ts';

export const StorageStatus = z.object({
  /** Present once the database has been deleted or replaced under the gate. */
  fault: Message.optional(),
  /** The part of the database that is in use, nearly all of it the audit log. */
  bytes: z.number().optional(),
  sizeWarning: Message.optional(),
});
export type StorageStatus = z.infer<typeof StorageStatus>;

/** Over the port, only `running` is given. */
export const Status = z.object({
  running: z.boolean(),
  url: z.string().optional(),
  network: DeploymentStatus.optional(),
  /** Why nothing can be saved, and the remedy. */
  storageFault: z.string().optional(),
  denyAll: z.boolean().optional(),
  away: z.boolean().optional(),
  waiting: z.number().optional(),
  missed: z.number().optional(),
});
export type Status = z.infer<typeof Status>;
