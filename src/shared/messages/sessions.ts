export const SESSIONS = {
  stopped: [
    'The person has stopped this session. Make no further calls, and wait for them.',
    '用户已停止此会话。请不要再发起调用，等待用户处理。',
  ],
  notFound: ['No session has this id.', '没有该 ID 的会话。'],
  ambiguous: [
    'Several sessions begin with {{id}}. Give more of the id.',
    '有多个会话以 {{id}} 开头。请提供更完整的 ID。',
  ],
  mayNotStop: [
    'Only someone who can answer for this session may stop or resume it.',
    '只有能替此会话答复的人才能停止或恢复它。',
  ],
  noSession: [
    'This request came without a session, so its answer cannot be remembered for one.',
    '此请求不属于任何会话，因此无法仅为某个会话记住答复。',
  ],
  notKept: [
    'An answer for one session cannot be saved as a rule, since a rule covers every session.',
    '仅对一个会话有效的答复不能保存为规则，因为规则对所有会话都有效。',
  ],

  title: ['Session (unverified): “{{title}}”', '会话（未经核实）：“{{title}}”'],
  untitled: ['Session {{id}}', '会话 {{id}}'],
  worktree: ['worktree {{name}}', '工作树 {{name}}'],
  subagent: ['subagent {{name}}', '子智能体 {{name}}'],
} as const;
