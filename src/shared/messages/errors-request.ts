/** Why an agent's request cannot be judged. */
export const REQUEST_ERRORS = {
  emptyPatch: ['The patch names no file.', '补丁没有指定任何文件。'],
  badFileUrl: ['"{{text}}" is not the URL of a file on this machine.', '“{{text}}”不是本机文件的网址。'],
  argumentsTooDeep: [
    'The arguments are nested deeper than the limit of {{limit}} levels.',
    '参数的嵌套超过 {{limit}} 层的上限。',
  ],
  argumentTooLong: [
    'A path in the arguments is longer than the limit of {{limit}} characters.',
    '参数中的路径超过 {{limit}} 个字符的上限。',
  ],
  argumentHasNul: ['A path in the arguments holds a NUL character.', '参数中的路径含有 NUL 字符。'],
  tooManyArguments: [
    'The arguments name more than the limit of {{limit}} paths and addresses.',
    '参数中的路径和地址超过 {{limit}} 个的上限。',
  ],
  emptyCall: ['The call names nothing to act on.', '此调用没有指定操作对象。'],
  callTooLarge: ['The call has more than the limit of {{limit}} effects.', '此调用超过 {{limit}} 项操作的上限。'],
  pathTooLong: ['The path is longer than the limit of {{limit}} characters.', '路径超过 {{limit}} 个字符的上限。'],
  noCwd: ['"{{path}}" is a relative path, and the request has no cwd.', '“{{path}}”是相对路径，而请求没有 cwd。'],
  emptyResource: ['The resource is empty.', '资源为空。'],
  wordTooLong: ['A word grows past the limit of {{limit}} characters.', '某个单词展开后超过 {{limit}} 个字符的上限。'],
  commandTooDeep: [
    'The command is nested deeper than the limit of {{limit}} levels.',
    '命令的嵌套超过 {{limit}} 层的上限。',
  ],
  tooManyHeredocs: [
    'A line of the command has more than the limit of {{limit}} heredocs.',
    '命令的某一行超过 {{limit}} 个 heredoc 的上限。',
  ],
  tooManyWords: ['The command comes to more than the limit of {{limit}} words.', '命令超过 {{limit}} 个单词的上限。'],
  commandTooLong: [
    'The command grows past the limit of {{limit}} characters.',
    '命令展开后超过 {{limit}} 个字符的上限。',
  ],
  tooManySteps: ['The command has more than the limit of {{limit}} steps.', '命令超过 {{limit}} 个步骤的上限。'],
  commandTooLarge: ['The command has more than the limit of {{limit}} effects.', '命令超过 {{limit}} 项操作的上限。'],
  relativeCwd: ['cwd must be a full path, and "{{cwd}}" is not.', 'cwd 必须是完整路径，而“{{cwd}}”不是。'],
  tooManyEffects: ['The request has more than the limit of {{limit}} effects.', '请求超过 {{limit}} 项操作的上限。'],
  mcpNotObject: ['A message must be a JSON object.', '消息必须是 JSON 对象。'],
  mcpAmbiguousField: [
    'The field "{{field}}" could be taken for one of the protocol\'s own.',
    '字段“{{field}}”可能被误认为协议自身的字段。',
  ],
  mcpMethod: ['The method is misspelled.', '方法名拼写有误。'],
} as const;
