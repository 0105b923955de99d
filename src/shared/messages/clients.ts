/** Why a connected client's calls might not reach Assent. */
export const PROBLEMS = {
  missing: ["Assent's hook is missing from {{file}}.", '{{file}} 中缺少 Assent 的钩子。'],
  out_of_date: ['The hook in {{file}} is out of date or was changed.', '{{file}} 中的钩子已过时或被更改。'],
  other_home: [
    'The shell prefix in {{file}} is that of another home or data folder, so calls here are blocked.',
    '{{file}} 中的 shell 前缀属于另一个主目录或数据文件夹，因此这里的调用会被阻止。',
  ],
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
