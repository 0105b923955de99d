import { z } from 'zod';
import { LIMITS } from './limits.ts';
import { IMPORT_NOTES } from './messages/import-notes.ts';
import { Id } from './permission.ts';
import { Breadth, RuleMention } from './rule-review.ts';
import { RuleInput } from './rule.ts';

export const MOST_IMPORTED_RULES = 20_000;
/** Leaves room within the limit on a body for the escapes that JSON adds. */
export const MOST_IMPORTED_BYTES = 6 * 1024 * 1024;

/** The clients whose own files can be imported, by the id that a connected agent has. */
export const FORMAT_TITLES = { 'claude-code': 'Claude Code', codex: 'Codex', 'gemini-cli': 'Gemini CLI' };
export type ClientFormat = keyof typeof FORMAT_TITLES;

export const ImportNote = z.enum(Object.keys(IMPORT_NOTES) as (keyof typeof IMPORT_NOTES)[]);
export type ImportNote = z.infer<typeof ImportNote>;

export const ImportRequest = z.strictObject({
  text: z.string(),
  /** Where the file lies. A client's settings inside a project hold in that project only. */
  path: z.string().max(LIMITS.pathLength).optional(),
  /** For a client's file: an id or a name, or null for every agent. Left out, the connected client. */
  agent: Id.nullish(),
  /** For a client's file: an id or a name, or null for everywhere. Left out, as `path` has it. */
  project: Id.nullish(),
});
export type ImportRequest = z.infer<typeof ImportRequest>;

export const ImportEntry = z.object({
  line: z.number(),
  /** The entry as the file has it. */
  source: z.string(),
  status: z.enum(['new', 'present', 'left_out']),
  /** True for a deny or an ask. */
  restricts: z.boolean(),
  rule: RuleInput.optional(),
  note: ImportNote.optional(),
  /** The field or the entry that the note is about. */
  detail: z.string().optional(),
  /** For a deny or an ask: the stored allow that will come first. */
  shadowedBy: RuleMention.optional(),
  broad: Breadth.optional(),
});
export type ImportEntry = z.infer<typeof ImportEntry>;

const Named = z.object({ id: Id, name: z.string() });

export const ImportPlan = z.object({
  format: z.enum(['assent', ...(Object.keys(FORMAT_TITLES) as ClientFormat[])]),
  /** Whom a client's rules will bind; null is every agent. Absent where the person has yet to choose. */
  agent: Named.nullish(),
  project: Named.nullish(),
  entries: z.array(ImportEntry),
});
export type ImportPlan = z.infer<typeof ImportPlan>;

/** The name and the root let another machine find its own agent and project. */
export const RuleFile = z.object({
  rules: z.array(RuleInput.extend({ beingName: z.string().optional(), projectRoot: z.string().optional() })),
});
export type RuleFile = z.infer<typeof RuleFile>;

export const ruleFileText = (file: RuleFile) => `${JSON.stringify(file, null, 2)}\n`;
