import { defineMessages } from '../ui/messages.ts';

export const useMessages = defineMessages({
  title: ['Sandbox', '沙箱'],
  titleOf: ['Sandbox of {{name}}', '{{name}} 的沙箱'],
  projects: ['Projects', '项目'],
  confined: ['Confined', '已隔离'],
  notConfined: ['Not confined', '未隔离'],
  claim: ['The agent’s reason (not checked):', '智能体给出的理由（未经核实）：'],

  switch: ['Confine commands', '隔离命令'],
  switchNote: [
    'Work inside a project runs in the sandbox and needs no question. Without it, Assent asks about much more.',
    '项目内的工作在沙箱中运行，无需询问。关闭后，Assent 的询问会多很多。',
  ],
  selfTest: ['Self-test', '自检'],
  holds: ['Holds', '有效'],
  holdsNote: ['A test command could not leave the sandbox on this machine.', '测试命令在本机上无法离开沙箱。'],
  fails: ['Fails', '未通过'],
  unconfinedClient: ['Its commands are not confined.', '它的命令未被隔离。'],

  refused: ['Refused lately', '最近被拒绝'],
  refusedNote: [
    'Allowing adds a rule for that agent in this project. It holds from the next command on.',
    '允许后会为该智能体在此项目中添加一条规则，从下一条命令起生效。',
  ],
  nothingRefused: ['Nothing was refused lately.', '最近没有被拒绝的内容。'],
  times: ['{{count}} times', '{{count}} 次'],
  allow: ['Allow', '允许'],
  allowNamed: ['Allow {{resource}}', '允许 {{resource}}'],
  allows: ['The rule:', '规则：'],
  allowed: ['Allowed', '已允许'],
  added: ['Added the rule. You can change it under Rules.', '已添加规则，可在“规则”中修改。'],
  toProject: ['See how to allow it', '查看如何允许'],
  reach: ['What confined code may do', '隔离的代码能做什么'],
  more: ['and {{count}} more', '以及另外 {{count}} 项'],
});
