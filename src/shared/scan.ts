import { z } from 'zod';
import { ClientId, FullPath } from './clients.ts';
import { Sensitivity } from './decision.ts';
import { Message } from './messages/index.ts';
import { Id, PermissionType, Result } from './permission.ts';
import { ProjectInput } from './project.ts';
import { RuleInput } from './rule.ts';

export const SCAN_DAYS = 30;

export const ScanRequest = z.strictObject({
  days: z.int().min(1).max(36_500).default(SCAN_DAYS),
  /** A client's settings folder, where it is not the usual one. */
  configFolders: z.record(ClientId, FullPath).optional(),
});
export type ScanRequest = z.infer<typeof ScanRequest>;

/** It counts transcripts while reading, and then distinct calls. */
export const ScanProgress = z.object({
  phase: z.enum(['reading', 'judging', 'projects', 'rules']),
  done: z.number(),
  total: z.number(),
});
export type ScanProgress = z.infer<typeof ScanProgress>;

/** One effect that past calls had. Its text is redacted. */
export const Finding = z.object({
  permissionType: PermissionType,
  resource: z.string(),
  summary: z.string(),
  sentence: z.string(),
  sensitive: Sensitivity.optional(),
  result: Result,
  times: z.number(),
});
export type Finding = z.infer<typeof Finding>;

/** `id` stands for the project in the proposed rules. `saves` counts questions. */
export const ProposedProject = z.object({ id: Id, name: z.string(), root: z.string(), saves: z.number() });
export type ProposedProject = z.infer<typeof ProposedProject>;

export const ProposedRule = z.object({
  rule: RuleInput,
  agentName: z.string().optional(),
  projectName: z.string().optional(),
  saves: z.number(),
});
export type ProposedRule = z.infer<typeof ProposedRule>;

export const ScanReport = z.object({
  days: z.number(),
  transcripts: z.number(),
  calls: z.number(),
  /** Calls that were left out, since they are malformed. */
  unreadCalls: z.number(),
  /** Older transcripts were left out, since there were too many calls. */
  isCut: z.boolean(),
  skipped: z.array(z.object({ file: z.string(), cause: Message })),
  /** How many of the calls are questions or denied today, and how many are questions once all is accepted. */
  questions: z.number(),
  denied: z.number(),
  questionsLeft: z.number(),
  /** The commonest questions today, and once all is accepted. */
  asked: z.array(Finding),
  stillAsked: z.array(Finding),
  risky: z.array(Finding),
  riskyCalls: z.number(),
  projects: z.array(ProposedProject),
  rules: z.array(ProposedRule),
});
export type ScanReport = z.infer<typeof ScanReport>;

/** One line of the streamed scan. The last has the report or the failure. */
export type ScanLine = { progress: ScanProgress } | { report: ScanReport } | { failure: Message };

export const Acceptance = z.strictObject({
  projects: z.array(ProjectInput.pick({ name: true, root: true }).extend({ id: Id })).max(100),
  rules: z.array(RuleInput).max(100),
});
export type Acceptance = z.infer<typeof Acceptance>;

/** Whether a rule is for a proposed project that is not among the chosen ones. */
export const lacksProject = ({ rule }: ProposedRule, report: ScanReport, chosen: readonly ProposedProject[]) =>
  report.projects.some((project) => project.id === rule.projectId && !chosen.includes(project));

export const acceptanceOf = (projects: readonly ProposedProject[], rules: readonly ProposedRule[]): Acceptance => ({
  projects: projects.map(({ id, name, root }) => ({ id, name, root })),
  rules: rules.map(({ rule }) => rule),
});
