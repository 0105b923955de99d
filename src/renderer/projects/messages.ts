import { defineMessages } from '../ui/index.ts';

export const useMessages = defineMessages({
  title: ['Projects', '项目'],
  add: ['Add project', '添加项目'],
  note: [
    'A project is a folder where agents do everyday work without asking. Secrets and destructive commands still ask.',
    '项目是智能体无需询问即可完成日常工作的文件夹。涉及机密或有破坏性的命令仍会询问。',
  ],
  none: ['No projects yet', '还没有项目'],
  noneNext: [
    'Add the folder that you work in, so that agents can read and edit there without asking.',
    '添加你的工作文件夹，智能体即可在其中读取和编辑而无需询问。',
  ],
  folder: ['Folder', '文件夹'],
  choose: ['Choose…', '选择…'],
  isRemote: ['This folder is on another machine', '此文件夹在另一台机器上'],
  level: ['Without asking, agents may', '智能体无需询问即可'],
  levelNamed: ['What agents may do in {{name}}', '智能体在 {{name}} 中可以做什么'],
  'level.read': ['Read', '读取'],
  'level.edit': ['Read and edit', '读取和编辑'],
  'level.run': ['Read, edit and run tasks', '读取、编辑并运行任务'],
  'hint.read': ['Every change to a file asks.', '每次更改文件都会询问。'],
  'hint.edit': [
    'Builds, tests and other programs run in the sandbox. Without it, they ask.',
    '构建、测试和其他程序在沙箱中运行；没有沙箱时会询问。',
  ],
  'hint.run': [
    'Even without the sandbox, build, test and lint tasks run code that the agent can edit.',
    '即使没有沙箱，构建、测试和检查任务也会运行智能体可以编辑的代码。',
  ],
  actions: ['Actions for {{name}}', '{{name}} 的操作'],
  sandbox: ['Sandbox', '沙箱'],
  toolPermissions: ['Tool permissions', '工具权限'],
  remove: ['Remove', '移除'],
  removeTitle: ['Remove “{{name}}”?', '移除“{{name}}”？'],
  removeEffect: [
    'Its tool permissions and its own rules go with it, those that deny included. The folder is not touched.',
    '它的工具权限和专属规则（包括拒绝规则）会一并删除。文件夹本身不受影响。',
  ],
});
