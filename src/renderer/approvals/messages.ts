import { defineMessages } from '../ui/index.ts';

export const useMessages = defineMessages({
  title: ['Approvals', '审批'],
  waiting: ['Waiting', '等待中'],
  missed: ['Missed', '已错过'],
  remembered: ['Remembered', '已记住'],
  questions: ['Questions', '问题'],
  commandLine: ['Command line', '命令行'],
  noWaiting: ['Nothing is waiting', '没有等待中的请求'],
  noWaitingNext: [
    'When an agent needs your answer, its question appears here.',
    '智能体需要你答复时，问题会显示在这里。',
  ],
  noAgentsNext: [
    'No agent asks through Assent yet. Connect one, and its questions appear here.',
    '还没有智能体通过 Assent 发出请求。连接之后，它的问题会显示在这里。',
  ],
  elsewhere: [
    { one: 'A question is waiting in {{name}}.', other: '{{count}} questions are waiting in {{name}}.' },
    '{{name}} 中有 {{count}} 个问题在等待。',
  ],
  goThere: ['Go there', '前往'],
  connect: ['Connect an agent', '连接智能体'],
  noMissed: ['Nothing was missed', '没有错过的请求'],
  noMissedNext: [
    'A question that nobody answers in time is denied and kept here, where you can still allow it.',
    '超时未答复的请求会被拒绝并保留在这里，你仍然可以允许它。',
  ],
  noRemembered: ['No remembered answers', '没有已记住的答复'],
  noRememberedNext: [
    'When you answer a question, choose how long to remember it, and you will not be asked again.',
    '答复时选择记住多久，期间就不会再问你。',
  ],
  rememberedNote: [
    'These end when their time is up, or when Assent quits. Keep one as a rule to make it last.',
    '这些答复会在到期或 Assent 退出时失效。保存为规则即可长期生效。',
  ],
  once: ['this missed request, once', '仅限这个错过的请求，一次'],
  forSession: ['for one session · {{session}}', '仅限一个会话 · {{session}}'],
  exactly: ['exactly this', '仅限完全一致'],
  inPlace: ['in {{place}}', '在 {{place}} 中'],
  keep: ['Keep as rule', '保存为规则'],
  kept: ['Saved as a rule.', '已保存为规则。'],
  revoked: ['Revoked.', '已撤销。'],
});
