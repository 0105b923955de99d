import { z } from 'zod';
import { inLanguage } from './language.ts';
import { LIMITS } from './limits.ts';
import { Id, Timestamp } from './permission.ts';

export const ClientId = z.enum(['claude-code', 'codex', 'gemini-cli']);
export type ClientId = z.infer<typeof ClientId>;

/** Why a connected client's calls might not reach Assent, in English and in Simplified Chinese. */
export const PROBLEMS = {
  missing: ["Assent's hook is missing from {{file}}.", '{{file}} 中缺少 Assent 的钩子。'],
  out_of_date: ['The hook in {{file}} is out of date or was changed.', '{{file}} 中的钩子已过时或被更改。'],
  key_ended: [
    "The hook's key is gone or revoked, so every call is blocked.",
    '钩子的密钥已丢失或被撤销，所有调用都会被阻止。',
  ],
  untrusted: ['The hook is not trusted in {{file}}, so it is skipped.', '{{file}} 未信任该钩子，因此它会被跳过。'],
  switched_off: ['{{file}} switches the hook off.', '{{file}} 关闭了该钩子。'],
  has_comments: [
    'The client ignores {{file}}, hook and all, because it has comments. Take them out.',
    '{{file}} 含有注释，客户端会忽略整个文件（包括钩子）。请删除注释。',
  ],
  has_bom: [
    'The client ignores {{file}}, hook and all, because it begins with a byte order mark. Save it without one.',
    '{{file}} 以字节顺序标记（BOM）开头，客户端会忽略整个文件（包括钩子）。请保存为不带 BOM 的格式。',
  ],
  unreadable: ['{{file}} cannot be read: {{detail}}', '无法读取 {{file}}：{{detail}}'],
  no_curl: [
    'curl is not installed, so every call is blocked. Install it.',
    '未安装 curl，所有调用都会被阻止。请安装它。',
  ],
} as const;

export const Problem = z.object({
  kind: z.enum(Object.keys(PROBLEMS) as (keyof typeof PROBLEMS)[]),
  file: z.string().optional(),
  detail: z.string().optional(),
  /** Repairing puts it right. The rest need the person's own hand. */
  repairable: z.boolean(),
});
export type Problem = z.infer<typeof Problem>;

export const describeProblem = (problem: Problem, language = 'en') =>
  inLanguage(PROBLEMS[problem.kind], language).replace(
    /\{\{(file|detail)\}\}/g,
    (_, name: 'file' | 'detail') => problem[name] ?? '',
  );

export const ClientStatus = z.object({
  id: ClientId,
  name: z.string(),
  /** Its program or its settings folder was found. */
  installed: z.boolean(),
  connected: z.boolean(),
  /** The file that holds the hook, or would. */
  settingsFile: z.string(),
  agentId: Id.optional(),
  lastCalledAt: Timestamp.optional(),
  /** Empty for a healthy connection. */
  problems: z.array(Problem),
});
export type ClientStatus = z.infer<typeof ClientStatus>;

export const FullPath = z
  .string()
  .max(LIMITS.pathLength)
  .regex(/^(\/|[A-Za-z]:[/\\])[^\0]*$/, 'must be a full path');

export const ConnectInput = z.strictObject({
  /** The client's settings folder, where it is not the usual one. */
  configFolder: FullPath.optional(),
  /** The client's program, where it is not on Assent's own PATH. */
  program: FullPath.optional(),
  /** Also has Assent start at login. */
  startAtLogin: z.boolean().optional(),
  /** The person agrees that Assent's hook be recorded as trusted in the client's own settings. */
  trustHook: z.boolean().optional(),
});
export type ConnectInput = z.infer<typeof ConnectInput>;

export const RepairInput = ConnectInput.pick({ trustHook: true }).extend({
  /** Left out, every connected client. */
  client: ClientId.optional(),
  /** Folders to look in for settings that switch the hook off, besides the projects. */
  folders: z.array(FullPath).max(100).optional(),
});
export type RepairInput = z.infer<typeof RepairInput>;
