import { defineMessages } from '../ui/index.ts';

export const useMessages = defineMessages({
  'title.session': ['Undo this session', '撤回此会话'],
  'title.call': ['Go back to before this call', '回到此调用之前'],
  'title.file': ['Restore this file', '恢复此文件'],
  intro: [
    'The files are saved as they are now, so you can undo this undo.',
    '文件的当前状态会先被保存，因此这次撤回也可以再撤回。',
  ],
  nothing: ['There is nothing to restore.', '没有需要恢复的内容。'],
  conflicts: ['Conflicts: {{amount}}', '冲突：{{amount}}'],
  conflictsNote: [
    'Someone else may have changed these. Each is kept as it is unless you choose otherwise.',
    '这些文件可能被他人更改过。除非你另行选择，否则保持原样。',
  ],
  assumed: ['Changed while a command ran: {{amount}}', '命令运行期间更改的文件：{{amount}}'],
  assumedNote: [
    'No command named these. If you saved or committed at that moment, keep your own changes.',
    '没有命令提及这些文件。如果你当时保存或提交过，请保留你自己的更改。',
  ],
  keep: ['Keep', '保留'],
  keepAll: ['Keep all', '全部保留'],
  overwriteAll: ['Keep none', '全部不保留'],
  choice: ['What to do with {{path}}', '如何处理 {{path}}'],
  files: ['Files: {{amount}}', '文件：{{amount}}'],
  git: ["Branches, index and git's other files: {{amount}}", '分支、暂存区及 git 的其他文件：{{amount}}'],
  cannotUndo: ['Cannot be taken back', '无法撤回'],
  showMore: ['Show {{amount}} more', '再显示 {{amount}} 项'],
  showDiff: ['Show the changes to {{path}}', '显示 {{path}} 的更改'],
  'diff.binary': ['This is not a text file.', '这不是文本文件。'],
  'diff.too_large': ['This file is too large to compare.', '文件过大，无法比较。'],
  'diff.not_shown': ['The contents of this file are not shown.', '不显示此文件的内容。'],
  modes: ['The mode changes from {{before}} to {{after}}.', '权限从 {{before}} 变为 {{after}}。'],
  done: ['Restored: {{restored}}. Kept as they are: {{kept}}.', '已恢复：{{restored}}。保持原样：{{kept}}。'],
  failed: ['Not restored', '未能恢复'],
});
