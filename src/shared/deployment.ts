import { z } from 'zod';
import { LIMITS } from './limits.ts';
import { msg, Message } from './messages/index.ts';
import { OBJECTIONS } from './messages/objections.ts';

export const Mode = z.enum(['local_trusted', 'authenticated']);
export const Exposure = z.enum(['private', 'public']);
export const Bind = z.enum(['loopback', 'lan', 'tailnet', 'custom']);

const Text = z.string().trim().max(LIMITS.pathLength);
const List = z.array(Text.min(1)).max(100);

/** Who may sign in, and from where the gate can be reached. An empty text is a value that is not set. */
export const Deployment = z.strictObject({
  mode: Mode,
  exposure: Exposure,
  bind: Bind,
  /** What a `custom` bind listens on. */
  address: Text,
  publicUrl: Text,
  certFile: Text,
  keyFile: Text,
  /** The addresses or ranges that a proxy which ends TLS connects from. */
  proxies: List,
  allowedHosts: List,
});
export type Deployment = z.infer<typeof Deployment>;

export const SOLO: Deployment = {
  mode: 'local_trusted',
  exposure: 'private',
  bind: 'loopback',
  address: '',
  publicUrl: '',
  certFile: '',
  keyFile: '',
  proxies: [],
  allowedHosts: [],
};

/** Switching back to `local_trusted` resets the team's options. */
export const changedDeployment = (before: Deployment, changes: Partial<Deployment>): Deployment => ({
  ...(changes.mode === 'local_trusted' ? SOLO : before),
  ...changes,
});

export const Objection = z.object({
  reason: z.enum(Object.keys(OBJECTIONS) as (keyof typeof OBJECTIONS)[]),
  value: z.string().optional(),
});
export type Objection = z.infer<typeof Objection>;

export const objectionMessage = ({ reason, value = '' }: Objection) => msg(`objection.${reason}`, { value });

export const DeploymentStatus = z.object({
  deployment: Deployment,
  /** Where people and other machines reach the gate. Absent while it does not listen. */
  url: z.string().optional(),
  /** Why the deployment is not in force as it stands. */
  problem: z.string().optional(),
  problemMessage: Message.optional(),
});
export type DeploymentStatus = z.infer<typeof DeploymentStatus>;
