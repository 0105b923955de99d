import { z } from 'zod';
import { REFUSAL_REASONS } from './access.ts';
import { Confinement } from './confinement.ts';
import { flatMap } from './lists.ts';
import { Message, explained } from './messages/index.ts';
import { Access, PermissionType, Result } from './permission.ts';
import { Scope } from './rule.ts';
import { Stance } from './stance.ts';

export const Reason = z.enum([
  'rule',
  'default_deny',
  'policy',
  'remembered',
  'confined',
  'left_to_client',
  'self_protection',
  'tool_permission',
  'needs_approval',
  'answered',
  'timeout',
  'cancelled',
  'paused',
  'session_stopped',
  'error',
  ...REFUSAL_REASONS,
]);
export type Reason = z.infer<typeof Reason>;

export const Stage = z.enum([
  'identify',
  'authorize',
  'effects',
  'tool_permissions',
  'chain',
  'approval',
  'audit',
  'sandbox',
]);
export type Stage = z.infer<typeof Stage>;

export const Sensitivity = z.enum(['secret', 'destroys_work', 'gains_control', 'runs_program']);
export type Sensitivity = z.infer<typeof Sensitivity>;

/** The sources of an opinion on an effect, in the order that a trace shows them. */
export const Source = z.enum([
  'authorize',
  'tool_permission',
  'self_protection',
  /** The effect is sensitive, once-only or not understood, and nothing names it exactly. */
  'sensitivity',
  'remembered',
  'script',
  'pack',
  'rule',
  /** A read that goes with a command which has its own verdict. */
  'command',
  /** Nothing allows it by name, but it runs confined. */
  'sandbox',
  'default',
]);
export type Source = z.infer<typeof Source>;

export const Opinion = z.object({
  source: Source,
  result: Result,
  /** The rule, remembered answer, pack or tool action. */
  id: z.string().optional(),
  /** A rule's description or prefix, a script's error, or why the caller was refused. */
  label: z.string().optional(),
  /** Present where the label is in Assent's own words. */
  labelMessage: Message.optional(),
  expiresAt: z.string().optional(),
  /** It is a deny that may or may not apply, so a person is asked. */
  mayDeny: z.boolean().optional(),
});
export type Opinion = z.infer<typeof Opinion>;

export const EffectTrace = z.object({
  permissionType: PermissionType,
  resource: z.string(),
  access: Access.optional(),
  /** A key of `SUMMARIES`, which has the sentence in every language. */
  summary: z.string(),
  sentence: z.string(),
  sensitive: Sensitivity.optional(),
  onceOnly: z.boolean().optional(),
  /** The whole line runs outside the sandbox because of this command. */
  takesLineOutside: z.boolean().optional(),
  /** Project code that would run outside the sandbox. Only an allow with `outside` covers it. */
  leavesSandbox: z.boolean().optional(),
  result: Result,
  reason: Reason,
  decidedBy: Opinion,
  opinions: z.array(Opinion),
  /** Where a person was asked: the suggested scope for allowing this from now on, if there is one. */
  suggestion: Scope.optional(),
});
export type EffectTrace = z.infer<typeof EffectTrace>;

/** For a call that was left to the client: the agent's stance, and what the chain said. */
export const Left = z.object({ stance: Stance, result: Result, reason: Reason });

export const Decision = z.object({
  result: Result,
  reason: Reason,
  explanation: z.string(),
  explanationMessage: Message.optional(),
  stage: Stage,
  ruleId: z.string().optional(),
  /** The note that the person left for the agent. */
  message: z.string().optional(),
  effects: z.array(EffectTrace),
  /** For a command. */
  confinement: Confinement.optional(),
  left: Left.optional(),
});
export type Decision = z.infer<typeof Decision>;

export const denial = (stage: Stage, reason: Reason, why: Message): Decision => ({
  result: 'Denied',
  reason,
  stage,
  ...explained(why),
  effects: [],
});

/** The effects that wait for a person. */
export const openEffects = <Effect extends EffectTrace>(effects: readonly Effect[]) =>
  effects.filter(({ result }) => result === 'AskUser');

/** The rules that decided these effects. An allow counts beside a pack's, since it may have lifted a question or a deny. */
export const decidingRuleIds = (effects: readonly EffectTrace[]): string[] =>
  flatMap(effects, ({ result, decidedBy, opinions }) => {
    const allows = result === 'Allowed' ? opinions.filter((opinion) => opinion.result === 'Allowed') : [];
    return flatMap([...allows, decidedBy], ({ source, id }) => (source === 'rule' && id) || []);
  });
