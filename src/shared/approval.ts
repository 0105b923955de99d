import { z } from 'zod';
import { Confinement } from './confinement.ts';
import { EffectTrace } from './decision.ts';
import { LIMITS } from './limits.ts';
import { Message } from './messages/index.ts';
import { Access, Id, Named, PermissionType, Result, Timestamp } from './permission.ts';
import { RememberedAnswer, Rule, RuleInput, Scope } from './rule.ts';
import { SessionLabel } from './session-label.ts';
import { HOUR } from './time.ts';

export const REMEMBER_MS = { '1h': HOUR, '24h': 24 * HOUR, '7d': 7 * 24 * HOUR, '30d': 30 * 24 * HOUR } as const;

export const Remember = z.enum(['session', '1h', '24h', '7d', '30d', 'always']);
export type Remember = z.infer<typeof Remember>;

/** How long a rule can last. */
export const Duration = Remember.exclude(['session']);
export type Duration = z.infer<typeof Duration>;

export const AskedEffect = EffectTrace.extend({
  /** For an open effect, what could be remembered, narrowest first. */
  scopes: z.array(Scope),
  /** The index in `scopes` of the suggested one, or -1 if the suggestion is to remember nothing. */
  suggested: z.number(),
  /** False where an allow would not be heeded: the effect is once-only, or a rule or the script always asks. */
  allowCanBeRemembered: z.boolean(),
});
export type AskedEffect = z.infer<typeof AskedEffect>;

/** The agent that asks. */
export const Asker = Named.extend({
  /** The person who answers for it. Given where the company has several people, or another agent of this name. */
  owner: z.string().optional(),
  isLowTrust: z.boolean().optional(),
  /** It is the stand-in of the first steps, and nothing will be run. */
  isSample: z.boolean().optional(),
});
export type Asker = z.infer<typeof Asker>;

/** Something that the request's words do not say, such as the script behind a task's name. */
export const QuestionFact = z.object({
  kind: z.enum([
    'pattern',
    'script',
    'remote',
    'branch',
    'commits',
    'overwritten',
    'cluster',
    'namespace',
    'account',
    'workspace',
  ]),
  text: z.string(),
  /** The file that it was read from. */
  source: z.string().optional(),
});
export type QuestionFact = z.infer<typeof QuestionFact>;

/** An agent wants to do something. */
export const RequestQuestion = z.object({
  kind: z.literal('request'),
  agent: Asker,
  project: Named.optional(),
  permissionType: PermissionType,
  resource: z.string(),
  access: Access.optional(),
  cwd: z.string().optional(),
  tool: z.string().optional(),
  /** The client's own id. */
  sessionId: z.string().optional(),
  session: SessionLabel.optional(),
  subagent: z.string().optional(),
  claim: z.string().optional(),
  /** `claim` for a screen to translate, where Assent worded it. */
  claimMessage: Message.optional(),
  /** The confined command that waits for this connection, and the name that led it to this address. */
  runningCommand: z.string().optional(),
  resolvedName: z.string().optional(),
  details: z.string().optional(),
  changes: z
    .array(
      z.object({
        path: z.string(),
        before: z.string(),
        after: z.string(),
        replacesUnshown: z.object({ bytes: z.number().optional() }).optional(),
      }),
    )
    .optional(),
  effects: z.array(AskedEffect),
  facts: z.array(QuestionFact).optional(),
  /** The MCP server's other tools. An answer may add an exact scope for each. */
  otherTools: z.array(z.string()).optional(),
  confinement: Confinement.optional(),
  /** The repository around `cwd`, where it is no project yet. */
  offeredProject: z.object({ name: z.string(), root: z.string() }).optional(),
});
export type RequestQuestion = z.infer<typeof RequestQuestion>;

export const Question = z.discriminatedUnion('kind', [
  RequestQuestion,
  /** A curator proposes a rule. */
  z.object({ kind: z.literal('proposal'), agent: Asker, rule: RuleInput, claim: z.string().optional() }),
  /** The command line, holding no key, wants to call a board route. */
  z.object({
    kind: z.literal('administration'),
    action: z.string().optional(),
    summary: z.string(),
    summaryMessage: Message.optional(),
    route: z.string(),
    details: z.string(),
  }),
]);
export type Question = z.infer<typeof Question>;

export const Approval = z.intersection(
  Question,
  z.object({ id: Id, companyId: Id, responsibleUserId: Id.optional(), createdAt: Timestamp, expiresAt: Timestamp }),
);
export type Approval = z.infer<typeof Approval>;

export const Answer = z.strictObject({
  result: Result.exclude(['AskUser']),
  remember: Remember.optional(),
  /** Saves an expiring rule in place of a remembered answer, so that it outlasts a restart. */
  keep: z.boolean().optional(),
  message: z.string().max(LIMITS.noteLength).optional(),
  /** Left out, the suggested scope of each open effect. */
  scopes: z.array(Scope).max(LIMITS.effectsPerRequest).optional(),
  /** Whether a saved allow applies to curators. True if left out. */
  coversCurators: z.boolean().optional(),
  /** Registers `offeredProject`. */
  addProject: z.boolean().optional(),
});
export type Answer = z.infer<typeof Answer>;

export const AnswerOutcome = z.object({
  result: Answer.shape.result,
  remembered: z.array(RememberedAnswer),
  rules: z.array(Rule),
  /** The open effects that will be asked about again. */
  notRemembered: z.array(z.string()),
});
export type AnswerOutcome = z.infer<typeof AnswerOutcome>;
