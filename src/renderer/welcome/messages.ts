import { defineMessages } from '../ui/index.ts';

export const useMessages = defineMessages({
  title: ['First steps', '入门步骤'],
  headline: ['Your agents ask. You decide.', '智能体来问，由你决定。'],
  intro: [
    'Assent runs work in your projects in a sandbox, asks you about what leaves them, and records every decision. It sees only the calls that are sent through it.',
    'Assent 在沙箱中运行项目内的操作，超出项目的操作会向你询问，并记录每一次决定。它只能看到经由它发出的调用。',
  ],
  connect: ['Connect your agents', '连接你的智能体'],
  connectNote: [
    'Each one then asks Assent before it runs a command, touches a file or reaches a host.',
    '连接后，它们在运行命令、访问文件或主机之前都会先询问 Assent。',
  ],
  project: ['Add a project', '添加项目'],
  projectNote: [
    'Agents can read and edit in its folder without asking you.',
    '智能体可以在项目文件夹中读取和编辑，无需询问。',
  ],
  sample: ['See what a question looks like', '看看询问是什么样的'],
  sampleNote: [
    'A stand-in agent asks to push some commits. Nothing is run, whatever you answer.',
    '一个示例智能体会请求推送提交。无论你如何答复，都不会真正运行。',
  ],
  send: ['Send a sample request', '发送示例请求'],
  realWaiting: [
    'A real request is waiting too, under Approvals. Only the one below is the sample.',
    '“审批”中还有一个真实请求在等待。只有下面这个是示例。',
  ],
  answerInDialog: ['Answer it in the approval window that has just opened.', '请在刚刚打开的审批窗口中答复。'],
  'answered.Allowed': ['You allowed it. The decision is in the audit log.', '你允许了它。这次决定已记入审计日志。'],
  'answered.Denied': ['You denied it. The decision is in the audit log.', '你拒绝了它。这次决定已记入审计日志。'],
  outcome: [
    '{{result}} without your answer ({{reason}}). The decision is in the audit log.',
    '未经你答复，{{result}}（{{reason}}）。这次决定已记入审计日志。',
  ],
  finish: ['Start using Assent', '开始使用 Assent'],
});
