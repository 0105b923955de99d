/** What an effect does, in English and in Simplified Chinese. */
export const SUMMARIES = {
  runs: ['runs a program', '运行程序'],
  not_understood: ['cannot be understood before it runs', '运行前无法确定其作用'],
  commits: ['records a commit', '创建提交'],
  reads_file: ['reads a file', '读取文件'],
  writes_file: ['writes a file', '写入文件'],
  reads_host: ['reads from a host', '从主机读取'],
  sends: ['sends data to a host', '向主机发送数据'],
  calls_tool: ['calls a tool', '调用工具'],
  reads_data: ['reads data', '读取数据'],
  changes_data: ['may change data', '可能更改数据'],
  leaves_sandbox: ["may run outside the agent's own sandbox", '可能在智能体自身的沙箱之外运行'],
  unplaced_path: ['takes a relative path that only its server can place', '使用只有其服务器才能确定位置的相对路径'],
} as const satisfies Record<string, readonly [english: string, chinese: string]>;

export type Summary = keyof typeof SUMMARIES;

/** Falls back on the stored sentence, since the audit log outlives this table. */
export function sentenceOf(effect: { summary: string; sentence: string }, language: string): string {
  const known: Partial<Record<string, readonly [string, string]>> = SUMMARIES;
  return known[effect.summary]?.[language.startsWith('zh') ? 1 : 0] ?? effect.sentence;
}
