/** Why an agent client cannot be connected. */
export const CLIENT_ERRORS = {
  noCodex: ['the codex program was not found', '未找到 codex 程序'],
  noAnswer: ['{{program}} ended without an answer', '{{program}} 未作答复就退出了'],
  badToml: ['line {{line}} is not valid TOML', '第 {{line}} 行不是有效的 TOML'],
  hookNotLoaded: ['Codex did not load it from {{file}}', 'Codex 没有从 {{file}} 加载它'],
  trustFailed: [
    'The hook is installed, but Codex skips it until it is trusted, and that failed: {{cause}}. Start Codex and trust it under /hooks.',
    '钩子已安装，但 Codex 在信任它之前会跳过它，而信任失败：{{cause}}。请启动 Codex 并在 /hooks 中信任它。',
  ],
  updateNeedsTrust: [
    'Codex would skip the updated hook until it is trusted, so the earlier one was kept. Let Assent record the trust, as "assent doctor --repair --yes" does. Or disconnect Codex, connect it again, and trust the hook under /hooks.',
    '更新后的钩子在获得信任之前会被 Codex 跳过，因此保留了原有的钩子。请让 Assent 记录信任，例如运行“assent doctor --repair --yes”。也可以断开 Codex，重新连接，再在 /hooks 中信任该钩子。',
  ],
  updateUndone: [
    'The updated hook could not be recorded as trusted, so the earlier one was kept: {{cause}}',
    '无法将更新后的钩子记录为已信任，因此保留了原有的钩子：{{cause}}',
  ],
  wrongType: ['"{{field}}" should be an {{type}}', '“{{field}}”应为{{type}}'],
  'type.object': ['object', '对象'],
  'type.array': ['array', '数组'],
  needsCurl: ['The hook needs curl. Install it and try again.', '钩子需要 curl。请安装后重试。'],
  notUtf8: ['it is not saved as UTF-8', '它不是以 UTF-8 保存的'],
  badJson: ['line {{line}} is not valid JSON ({{code}})', '第 {{line}} 行不是有效的 JSON（{{code}}）'],
  notObject: ['it does not hold a JSON object', '它的内容不是 JSON 对象'],
  missingField: ['it has no {{field}}', '它缺少 {{field}}'],
  settingsUntouched: [
    'Assent left {{file}} as it is: {{detail}}. Put that right and try again.',
    'Assent 未改动 {{file}}：{{detail}}。请修正后重试。',
  ],
  notAFile: ['it is not a plain file', '它不是普通文件'],
  tooLarge: ['it is over the limit of {{limit}} MiB', '它超过 {{limit}} MiB 的上限'],
  noTicket: ['A confined command has no ticket.', '隔离的命令没有启动凭证。'],
  readOnly: ['it is read-only', '它是只读的'],
  addByHand: [
    '{{file}} is read-only, so Assent changed nothing. Add this to it where you manage it, then connect again:\n\n{{entry}}',
    '{{file}} 是只读的，因此 Assent 未做任何更改。请在你管理该文件的地方加入以下内容，然后重新连接：\n\n{{entry}}',
  ],
  removeByHand: [
    "{{file}} is read-only, so this client stays connected. Take Assent's entries out where you manage it, then disconnect again.",
    '{{file}} 是只读的，因此该客户端仍保持连接。请在你管理该文件的地方删除 Assent 的条目，然后重新断开。',
  ],
} as const;
