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
  /** For text that a library gives in both languages. */
  bilingual: ['{{en}}', '{{zh}}'],
  inField: ['{{field}}: {{problem}}', '{{field}}：{{problem}}'],
  both: ['{{first}}; {{second}}', '{{first}}；{{second}}'],
  notFound: ['Not found.', '未找到。'],
  status: ['Assent answered with status {{status}}.', 'Assent 返回了状态码 {{status}}。'],
  fileTooLarge: ['The file is over the limit of 6 MiB.', '文件超过 6 MiB 的上限。'],
} as const;
