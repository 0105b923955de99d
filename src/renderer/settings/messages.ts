import { defineMessages } from '../ui/index.ts';

export const useMessages = defineMessages({
  title: ['Settings', '设置'],
  firstRun: ['First steps', '入门步骤'],
  signOut: ['Sign out', '退出登录'],
  notAdmin: [
    'An instance admin sets the timeout, the port and the retention. These settings are your own.',
    '答复时限、端口和保留时间由实例管理员设置。以下设置只属于你自己。',
  ],
  asking: ['Asking', '询问'],
  denyAll: ['Deny everything for now', '暂时拒绝所有请求'],
  denyAllNote: [
    'Every request is denied, with no question, until you switch this off.',
    '关闭之前，所有请求都会直接被拒绝，不再询问。',
  ],
  timeout: ['Time to answer', '答复时限'],
  timeoutNote: ['After this a request is denied, and kept under Missed.', '超时后请求会被拒绝，并保留在“已错过”中。'],
  sound: ['Play a sound for a new question', '有新问题时播放提示音'],
  appearance: ['Appearance', '外观'],
  language: ['Language', '语言'],
  theme: ['Theme', '主题'],
  system: ['System', '跟随系统'],
  light: ['Light', '浅色'],
  dark: ['Dark', '深色'],
  gate: ['The gate', '服务'],
  startAtLogin: ['Start at login', '登录时启动'],
  startAtLoginNote: [
    'While Assent is not running, connected agents are denied.',
    'Assent 未运行时，已连接的智能体会被拒绝。',
  ],
  port: ['Port', '端口'],
  portNote: [
    'On 127.0.0.1, for programs that call the API. Hooks use a socket instead.',
    '位于 127.0.0.1，供调用 API 的程序使用。钩子使用套接字。',
  ],
  portAtStart: [
    'On 127.0.0.1. “assent serve” takes it at its next start.',
    '位于 127.0.0.1。“assent serve”下次启动时生效。',
  ],
  portInvalid: ['Use 1 to 65535.', '请输入 1 到 65535。'],
  portSaved: ['The port is saved.', '端口已保存。'],
  retention: ['Keep the audit log', '审计日志保留时间'],
  retentionNote: ['Nothing is deleted unless you set a limit.', '除非设置期限，否则不会删除任何记录。'],
  forever: ['For ever', '永久'],
  pruneTitle: ['Delete entries older than {{age}}?', '删除超过 {{age}}的记录？'],
  pruneEffect: [
    'They are deleted from now on, and cannot be brought back. Export the audit log first if you need them.',
    '此后这些记录会被删除且无法恢复。如有需要，请先导出审计日志。',
  ],
  prune: ['Delete older entries', '删除较早的记录'],
  keys: ['Your board keys', '你的管理密钥'],
  keysNote: [
    'A board key acts as you, and can answer questions. Keep it where no agent can read it.',
    '管理密钥代表你本人，可以答复问题。请存放在智能体读不到的地方。',
  ],
});
