import { z } from 'zod';
import { LIMITS } from './limits.ts';
import { Id } from './permission.ts';
import { Breadth, RuleMention } from './rule-review.ts';
import { RuleInput } from './rule.ts';

export const MOST_IMPORTED_RULES = 20_000;
/** Leaves room within the limit on a body for the escapes that JSON adds. */
export const MOST_IMPORTED_BYTES = 6 * 1024 * 1024;
export const FILE_TOO_LARGE = ['The file is over the limit of 6 MiB.', '文件超过 6 MiB 的上限。'] as const;

/** Why an entry was left out, or how it changed on the way, in English and in Simplified Chinese. */
export const IMPORT_NOTES = {
  wildcard: ['A rule is a prefix, and cannot hold this wildcard.', '规则按前缀匹配，无法表示这个通配符。'],
  whole_tool: [
    'It is about a whole tool. Use the tool permissions of an agent or a project.',
    '它针对整个工具。请改用智能体或项目的工具权限。',
  ],
  tool_argument: ["A rule cannot look at this tool's arguments.", '规则无法检查此工具的参数。'],
  needs_project: ['Its path is relative. Import it into a project.', '这是相对路径。请将它导入到某个项目。'],
  unreadable: ['It is not one command, path, host or tool.', '它不是单个命令、路径、主机或工具。'],
  setting: ['It is a setting, not a rule.', '这是一项设置，不是规则。'],
  unknown_field: [
    'It has a field that Assent does not know, which may limit it.',
    '它含有 Assent 不认识的字段，该字段可能是一项限制。',
  ],
  unknown_agent: ['It is for an agent that is not here.', '它针对的智能体不存在。'],
  unknown_project: ['It is for a project that is not here.', '它针对的项目不存在。'],
  would_widen: [
    'It is held back, since a deny or ask that limited it could not be carried over whole.',
    '限制它的一条拒绝或询问未能完整导入，因此暂不导入它。',
  ],
  narrower: [
    'It covers less here: only what begins with these whole words or this path.',
    '导入后范围更小：只涵盖以这些完整单词或此路径开头的内容。',
  ],
  stricter: ['It covers more here than it did.', '导入后涵盖的范围更大。'],
} as const satisfies Record<string, readonly [english: string, chinese: string]>;

export const ImportNote = z.enum(Object.keys(IMPORT_NOTES) as (keyof typeof IMPORT_NOTES)[]);
export type ImportNote = z.infer<typeof ImportNote>;

export const ImportRequest = z.strictObject({
  text: z.string(),
  /** Where the file lies. Claude Code's settings in a project's `.claude` folder hold in that project only. */
  path: z.string().max(LIMITS.pathLength).optional(),
  /** For Claude Code's lists: an id or a name, or null for every agent. Left out, the connected Claude Code. */
  agent: Id.nullish(),
  /** For Claude Code's lists: an id or a name, or null for everywhere. Left out, as `path` has it. */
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
  format: z.enum(['assent', 'claude-code']),
  /** Whom Claude Code's lists will bind; null is every agent. Absent where the person has yet to choose. */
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
