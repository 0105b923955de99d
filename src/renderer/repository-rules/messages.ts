import { defineMessages } from '../ui/index.ts';

export const useMessages = defineMessages({
  titleNamed: ['Rules in the repository of {{name}}', '{{name}} 仓库中的规则'],
  note: [
    'Denies and asks in .assent/rules.json hold at once. Its allows hold only after you accept them, and again after each change.',
    '.assent/rules.json 中的拒绝和询问立即生效。其中的允许规则只有在你接受后才生效，文件每次更改后都需要重新接受。',
  ],
  none: ['This project has no such file.', '此项目没有该文件。'],
  broken: [
    'This file cannot be read, so agents are denied in this folder until you mend it.',
    '无法读取此文件，因此在你修复它之前，智能体在此文件夹中的操作都会被拒绝。',
  ],
  waiting: [
    {
      one: '{{count}} allow waits for your review. Anyone who can commit here may have written it.',
      other: '{{count}} allows wait for your review. Anyone who can commit here may have written them.',
    },
    '有 {{count}} 条允许规则等待你审阅。任何能向此仓库提交的人都可能写入它们。',
  ],
  accept: [{ one: 'Accept {{count}} allow', other: 'Accept {{count}} allows' }, '接受 {{count}} 条允许规则'],
  accepted: ['You have accepted the allows of this file.', '你已接受此文件中的允许规则。'],
  withdraw: ['Withdraw', '撤回'],
  notInForce: ['Not in force', '尚未生效'],
  leavesProject: ['It allows a path outside the project.', '它允许项目之外的路径。'],
  inFolder: ['Only in {{folder}}', '仅限 {{folder}}'],
  until: ['Until {{time}}', '至 {{time}}'],
  line: ['line {{line}}', '第 {{line}} 行'],
  removed: [
    'These are no longer in the file, perhaps after a change of branch. They hold until you drop them.',
    '这些规则已不在文件中，可能是因为切换了分支。在你放弃它们之前，它们仍然有效。',
  ],
  drop: ['Drop them', '放弃这些规则'],
  review: ['Review rules', '审阅规则'],
  mend: ['Broken rules file', '规则文件已损坏'],
  show: ['Repository rules', '仓库规则'],
});
