/** Why a call failed. */
export const ERRORS = {
  prefixToolNotPlain: [
    '"{{tool}}" must be the name of a program and plain words, without a path, quotes or wildcards.',
    '“{{tool}}”必须是程序名称加普通单词，不能含路径、引号或通配符。',
  ],
  prefixToolKnown: [
    'Assent already knows what "{{tool}}" does, so it cannot be a prefix tool.',
    'Assent 已了解“{{tool}}”的作用，因此不能将其设为前缀工具。',
  ],
  onlyNeedsCommand: [
    '"only" is for a CommandLine rule that is not exact.',
    '“only”只能用于非精确匹配的 CommandLine 规则。',
  ],
  verbatim: ['{{text}}', '{{text}}'],
  /** Only in stored entries, for text that a library gave in both languages. */
  bilingual: ['{{en}}', '{{zh}}'],
  failed: ['That did not work: {{cause}}.', '操作未成功：{{cause}}。'],
  unexpected: [
    'Assent met an unexpected error (detail for a bug report: {{detail}})',
    'Assent 遇到了意外错误（供报告问题使用的技术信息：{{detail}}）',
  ],
  atPath: ['{{cause}} ({{path}})', '{{cause}}（{{path}}）'],
  unreachable: [
    'Assent cannot be reached. Check that it is running, then try again.',
    '无法连接 Assent。请确认它正在运行，然后重试。',
  ],
  fileUnreadable: ['The file could not be read. Choose it again.', '无法读取该文件。请重新选择。'],
  notCopied: [
    'The browser did not allow copying. Select the text and copy it.',
    '浏览器不允许复制。请选中文本后自行复制。',
  ],
  inField: ['{{field}}: {{problem}}', '{{field}}：{{problem}}'],
  both: ['{{first}}; {{second}}', '{{first}}；{{second}}'],
  notFound: ['Not found.', '未找到。'],
  noSuchQuestion: ['This question is no longer waiting.', '这个问题已不再等待答复。'],
  status: ['Assent answered with status {{status}}.', 'Assent 返回了状态码 {{status}}。'],
  bodyTooLarge: ['The body is over the limit of {{limit}} MiB.', '请求体超过 {{limit}} MiB 的上限。'],
  bodyNotJson: ['The body is not valid JSON: {{cause}}', '请求体不是有效的 JSON（技术信息：{{cause}}）'],
  bodyTooDeep: [
    'The body is nested deeper than the limit of {{limit}} levels.',
    '请求体的嵌套超过 {{limit}} 层的上限。',
  ],
  companyId: ['companyId: must be a string', 'companyId：必须是字符串'],
  exportCancelled: ['The export was cancelled.', '导出已取消。'],
  quitting: ['Assent is quitting.', 'Assent 正在退出。'],
  auditUnreadable: ['The audit log could not be read: {{cause}}', '无法读取审计日志：{{cause}}'],
  auditIndexDamaged: [
    'segment {{number}} of its index has lost the part "{{name}}"',
    '其索引的第 {{number}} 段缺少“{{name}}”部分',
  ],
  auditReaderStopped: ['The audit log could not be read: its reader stopped.', '无法读取审计日志：读取程序已停止。'],
  ambiguousName: ['Several are named "{{name}}". Use an id: {{ids}}.', '有多个名为“{{name}}”。请使用 ID：{{ids}}。'],
  knownNames: ['There are: {{names}}.', '现有：{{names}}。'],
  noneYet: ['There are none yet.', '目前一个也没有。'],
  unknownName: ['No {{kind}} is called "{{name}}". {{known}}', '没有名为“{{name}}”的{{kind}}。{{known}}'],
  'noun.agent': ['agent', '智能体'],
  'noun.project': ['project', '项目'],
} as const;
