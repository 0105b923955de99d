/** What a schema says of a field that does not fit it. Each has at most one placeholder. */
export const INPUT_ERRORS = {
  nameOrUser: [
    'Give a name for a new person, or the userId of one who exists.',
    '请提供新用户的名称，或现有用户的 userId。',
  ],
  tooLong: ['is longer than the limit of {{limit}} characters', '超过 {{limit}} 个字符的上限'],
  fullPath: ['must be a full path', '必须是完整路径'],
  serverName: [
    "A server's name is up to 64 letters, digits, hyphens and underscores.",
    '服务器名称最多 64 个字符，只能含字母、数字、连字符和下划线。',
  ],
  controlCharacter: ['holds a control character', '含有控制字符'],
  notObject: ['is not an object', '不是对象'],
  empty: ['is empty', '为空'],
  nul: ['holds a NUL character', '含有 NUL 字符'],
  email: ['must be an email address', '必须是邮箱地址'],
  tooShort: ['must have at least {{limit}} characters', '至少需要 {{limit}} 个字符'],
  tooManyActions: ['lists more than the limit of {{limit}} actions', '超过 {{limit}} 项操作的上限'],
  actionForm: ['"{{action}}" must have the form tool:action', '“{{action}}”必须写成 tool:action 的形式'],
  duplicateAction: ['"{{action}}" is listed twice, in different letter case', '“{{action}}”以不同的大小写出现了两次'],
} as const;
