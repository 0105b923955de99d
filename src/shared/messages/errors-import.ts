/** Why a file of rules cannot be imported. */
export const IMPORT_ERRORS = {
  badExpiry: [
    '"expiresAt" must be a time with its zone, as in 2030-01-31T18:00:00Z.',
    '“expiresAt”必须是带时区的时间，例如 2030-01-31T18:00:00Z。',
  ],
  missingField: ['the rule has no "{{field}}".', '规则缺少“{{field}}”。'],
  badChoice: ['"{{field}}" must be one of {{choices}}.', '“{{field}}”必须是 {{choices}} 之一。'],
  entryNotText: ['an entry must be text, such as "Bash(npm test)".', '条目必须是文本，例如“Bash(npm test)”。'],
  unknownList: [
    '"{{name}}" is not one of the lists "allow", "ask" and "deny".',
    '“{{name}}”不是“allow”“ask”“deny”这三个列表之一。',
  ],
  noComma: ['a comma is missing', '缺少逗号'],
  noColon: ['a colon is missing', '缺少冒号'],
  noValue: ['a value is missing', '缺少值'],
  noName: ['a name in double quotes is missing', '缺少带双引号的名称'],
  noBrace: ['a closing } is missing', '缺少结尾的 }'],
  noBracket: ['a closing ] is missing', '缺少结尾的 ]'],
  textAfterEnd: ['there is more text after the end', '结尾之后还有多余的文本'],
  noQuote: ['a closing quote is missing', '缺少结尾的引号'],
  openComment: ['a comment is not closed', '注释没有结束'],
  badEscape: ['a backslash must be doubled, as in "C:\\\\Windows"', '反斜杠必须写两次，例如 "C:\\\\Windows"'],
  badUnicode: ['a backslash must be doubled, as in "C:\\\\users"', '反斜杠必须写两次，例如 "C:\\\\users"'],
  badSymbol: [
    'this is not JSON; names and text go in straight double quotes',
    '这不是 JSON；名称和文本必须放在英文直双引号中',
  ],
  notUtf8: [
    'The file is not UTF-8 text. Save it as UTF-8 and try again.',
    '文件不是 UTF-8 文本。请保存为 UTF-8 后重试。',
  ],
  empty: ['The file is empty.', '文件为空。'],
  notJson: ['this is not valid JSON', '这不是有效的 JSON'],
  tooDeep: ['The file is nested too deeply to be a list of rules.', '文件嵌套过深，不可能是规则列表。'],
  atPosition: ['Line {{line}}, column {{column}}: {{message}}', '第 {{line}} 行第 {{column}} 列：{{message}}'],
  notObject: ['{{what}} must be an object, in { }.', '{{what}}必须是用 { } 括起的对象。'],
  duplicateField: ['"{{name}}" appears twice.', '“{{name}}”出现了两次。'],
  notList: ['"{{name}}" must be a list, in [ ].', '“{{name}}”必须是用 [ ] 括起的列表。'],
  tooManyEntries: [
    '"{{name}}" has more than the limit of {{limit}} entries.',
    '“{{name}}”超过 {{limit}} 个条目的上限。',
  ],
  notAProject: [
    'These settings hold only in {{root}}, which is not a project yet. Add it, or choose where they hold (--project or --everywhere).',
    '这些设置仅适用于 {{root}}，但它还不是项目。请添加它，或选择设置的适用范围（--project 或 --everywhere）。',
  ],
  theFile: ['The file', '文件'],
  bothFormats: [
    'the file has both "rules" and "permissions". Import them one at a time.',
    '文件同时含有“rules”和“permissions”。请分别导入。',
  ],
  strayList: ['"{{name}}" belongs inside "permissions".', '“{{name}}”应位于“permissions”之内。'],
  noFormat: [
    'the file has neither "rules" nor Claude Code\'s "permissions".',
    '文件既没有“rules”，也没有 Claude Code 的“permissions”。',
  ],
  ownAgents: [
    'Each rule in this file names its own agent and project. Map those to the ones here instead.',
    '此文件中的每条规则都指明了自己的智能体和项目。请改为将它们对应到本机的智能体和项目。',
  ],
  nothingToMap: [
    "Only Assent's own export names agents and projects to map.",
    '只有 Assent 自己导出的文件才包含可对应的智能体和项目。',
  ],
  noSuchAgent: [
    'The file has no agent named "{{name}}". It has: {{names}}.',
    '文件中没有名为“{{name}}”的智能体。文件中有：{{names}}。',
  ],
  badMapping: [
    '{{from}} cannot be mapped to {{to}}. Name a folder below the root, and one without * or ? in its path.',
    '无法将 {{from}} 对应到 {{to}}。请指定根目录之下的文件夹，且路径中不含 * 或 ?。',
  ],
  tooLarge: ['The file is over the limit of {{limit}} MiB.', '文件超过 {{limit}} MiB 的上限。'],
  inFile: ['{{file}} cannot be imported. {{fault}}', '无法导入 {{file}}。{{fault}}'],
  chooseAgent: [
    'These permissions were for {{client}} alone. Choose whom they bind (--agent or --every-agent).',
    '这些权限原本只针对 {{client}}。请选择它们约束的对象（--agent 或 --every-agent）。',
  ],
  syntax: ['{{fault}}.', '{{fault}}。'],
  badField: ['"{{field}}": {{problem}}.', '“{{field}}”：{{problem}}。'],
} as const;
