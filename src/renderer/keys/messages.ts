import { defineMessages } from '../ui/index.ts';

export const useMessages = defineMessages({
  none: ['There is no key yet. Name one below to make it.', '还没有密钥。在下方输入名称即可创建。'],
  lastUsed: ['Last used', '上次使用'],
  unused: ['Never used', '从未使用'],
  revoked: ['Revoked', '已撤销'],
  newName: ['Name of a new key', '新密钥的名称'],
  create: ['Make key', '创建密钥'],
  revokeNamed: ['Revoke {{name}}', '撤销 {{name}}'],
  revokeTitle: ['Revoke “{{name}}”?', '撤销“{{name}}”？'],
  revokeEffect: [
    'Whatever uses this key is refused from now on. This cannot be undone.',
    '使用此密钥的调用将一律被拒绝。此操作无法撤回。',
  ],
});
