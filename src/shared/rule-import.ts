import { z } from 'zod';
import { invalid } from './errors.ts';
import { LIMITS } from './limits.ts';
import { IMPORT_NOTES } from './messages/import-notes.ts';
import { Message, msg } from './messages/index.ts';
import { Id, Named } from './permission.ts';
import { Breadth, RuleMention } from './rule-review.ts';
import { RuleInput } from './rule.ts';

const MIB = 1024 * 1024;

/** For one list in a client's file. Assent's own format has no limit on its rules. */
export const MOST_IMPORTED_RULES = 20_000;
export const MOST_CLIENT_FILE_BYTES = 6 * MIB;
/** About a million rules. With the escapes that JSON adds, a body of twice this still fits in one JavaScript string. */
export const MOST_IMPORTED_BYTES = 250 * MIB;

export const tooLarge = (bytes: number) => invalid(msg('error.import.tooLarge', { limit: bytes / MIB }));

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
  /** For an export: from an agent's name in the file to an id or a name here, or to null for every agent. */
  agents: z.record(z.string(), Id.nullable()).optional(),
  /** For an export: from a folder in the file to a project's id or name here, or to a full path. */
  folders: z.record(z.string().max(LIMITS.pathLength), z.string().min(1).max(LIMITS.pathLength)).optional(),
});
export type ImportRequest = z.infer<typeof ImportRequest>;

export const ImportEntry = z.object({
  /** Present where the plan is for several files. */
  file: z.string().optional(),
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

/** The agents and folders that an export names. `to` is absent where nothing here stands for one. */
export const ImportSources = z.object({
  agents: z.array(z.object({ name: z.string(), to: Id.nullish() })),
  folders: z.array(z.object({ root: z.string(), isHome: z.boolean(), to: z.string().optional() })),
});
export type ImportSources = z.infer<typeof ImportSources>;

export const ImportPlan = z.object({
  /** `assent`, or the id of the client whose file it is. */
  format: z.string(),
  /** Whom a client's rules will bind; null is every agent. Absent where the person has yet to choose. */
  agent: Named.nullish(),
  project: Named.nullish(),
  sources: ImportSources.optional(),
  entries: z.array(ImportEntry),
});
export type ImportPlan = z.infer<typeof ImportPlan>;

export const newRulesOf = ({ entries }: ImportPlan) =>
  entries.flatMap(({ status, rule }) => (status === 'new' && rule) || []);

/** What a connected client's own permission files would add. There is no plan if one of them cannot be read. */
export const ClientPermissions = z.object({ plan: ImportPlan.optional(), fault: Message.optional() });
export type ClientPermissions = z.infer<typeof ClientPermissions>;

/** The name and the root let another machine find its own agent and project. */
export const RuleFile = z.object({
  /** The projects whose folders are in the paths of rules that hold everywhere. */
  projectRoots: z.array(z.string()).optional(),
  rules: z.array(RuleInput.extend({ beingName: z.string().optional(), projectRoot: z.string().optional() })),
});
export type RuleFile = z.infer<typeof RuleFile>;

/** U+FFFD is escaped, since an import takes it for a sign of the wrong encoding. */
export const ruleFileText = (file: RuleFile) => `${JSON.stringify(file, null, 2).replaceAll('\uFFFD', '\\ufffd')}\n`;
