import { z } from 'zod';
import { LIMITS } from './limits.ts';

export const Settings = z.strictObject({
  timeoutSeconds: z.int().min(5).max(LIMITS.timeoutSeconds),
  /** While this is on, a question waits `awayHours` if its caller can. */
  away: z.boolean(),
  awayHours: z.int().min(1).max(LIMITS.awayHours),
  port: z.int().min(0).max(65_535),
  sound: z.boolean(),
  startAtLogin: z.boolean(),
  language: z.enum(['system', 'en', 'zh-CN']),
  theme: z.enum(['system', 'light', 'dark']),
  /** Null keeps the audit log for ever. */
  retentionDays: z.int().min(1).max(36_500).nullable(),
  checkpointDays: z.int().min(1).max(3650),
  checkpointMegabytes: z.int().min(10).max(10_000_000),
  /** False judges every call as if nothing could be confined. */
  sandbox: z.boolean(),
  denyAll: z.boolean(),
  firstRunDone: z.boolean(),
});
export type Settings = z.infer<typeof Settings>;

export const DEFAULT_SETTINGS: Settings = {
  timeoutSeconds: 60,
  away: false,
  awayHours: 8,
  port: 8417,
  sound: false,
  startAtLogin: false,
  language: 'system',
  theme: 'system',
  retentionDays: null,
  checkpointDays: 14,
  checkpointMegabytes: 10_240,
  sandbox: true,
  denyAll: false,
  firstRunDone: false,
};
