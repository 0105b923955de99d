import { z } from 'zod';
import { Role, User } from './access.ts';
import { AgentMachine } from './agent.ts';
import { ClientId } from './clients.ts';
import { Mode } from './deployment.ts';
import { english, msg } from './messages/index.ts';
import { Id, Name, Timestamp } from './permission.ts';

export const PROOF_PREFIX = 'assent_proof_';
export const SHORTEST_PASSWORD = 12;

const Email = z
  .string()
  .trim()
  .toLowerCase()
  .max(254)
  .pipe(z.email(english(msg('error.input.email'))));
const Password = z.string().max(128);
const NewPassword = Password.min(SHORTEST_PASSWORD, english(msg('error.input.tooShort', { limit: SHORTEST_PASSWORD })));

export const LinkCode = z.strictObject({ code: z.string().trim().max(200) });
export const SignIn = z.strictObject({ email: Email, password: Password });
export const AccountInput = LinkCode.extend({ name: Name, email: Email, password: NewPassword });
export type AccountInput = z.infer<typeof AccountInput>;
export const PasswordChange = z.strictObject({ password: Password, newPassword: NewPassword });

export const SignedIn = z.object({ proof: z.string().optional() });
export type SignedIn = z.infer<typeof SignedIn>;

export const AuthStatus = z.object({ mode: Mode });
export type AuthStatus = z.infer<typeof AuthStatus>;

/** A person of the instance. Without an email they cannot sign in yet. */
export const Person = User.extend({ email: z.string().nullable() });
export type Person = z.infer<typeof Person>;

/** What a one-time link is for: joining as a person, joining as an agent, or setting a person's own password. */
export const LinkKind = z.enum(['person', 'agent', 'account']);
export type LinkKind = z.infer<typeof LinkKind>;

export const LinkPreview = z.object({
  kind: LinkKind,
  company: z.string().optional(),
  name: z.string().optional(),
  email: z.string().optional(),
});
export type LinkPreview = z.infer<typeof LinkPreview>;

export const NewLink = z.object({ id: Id, code: z.string(), gateUrl: z.string(), expiresAt: Timestamp });
export type NewLink = z.infer<typeof NewLink>;

/** The code is in the URL's fragment, which is not sent to a server or logged. */
export const linkUrl = ({ gateUrl, code }: NewLink) => `${gateUrl}/#link=${code}`;

export const connectCommand = ({ gateUrl, code }: NewLink, client: string) =>
  `assent connect ${client} --url ${gateUrl} --invite ${code}`;

export const Invitation = z.object({
  id: Id,
  kind: LinkKind,
  label: z.string(),
  role: Role,
  invitedBy: z.string(),
  expiresAt: Timestamp,
});
export type Invitation = z.infer<typeof Invitation>;

/** A pending membership, with what an approver would want to know of it. */
export const JoinRequest = z.object({
  id: Id,
  kind: z.enum(['user', 'agent']),
  name: z.string(),
  role: Role,
  /** A person's email, or the person who would answer for an agent. */
  detail: z.string(),
});
export type JoinRequest = z.infer<typeof JoinRequest>;

export const Enrolment = LinkCode.extend({ name: Name, client: ClientId.optional(), machine: AgentMachine });
export type Enrolment = z.infer<typeof Enrolment>;

export const Enrolled = z.object({ agentId: Id, keyId: Id, key: z.string(), isPending: z.boolean() });
export type Enrolled = z.infer<typeof Enrolled>;
