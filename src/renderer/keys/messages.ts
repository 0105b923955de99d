import { defineMessages } from '../ui/index.ts';

export const useMessages = defineMessages(
  'keys',
  {
    none: 'There is no key yet. Name one below to make it.',
    lastUsed: 'Last used',
    unused: 'Never used',
    revoked: 'Revoked',
    newName: 'Name of a new key',
    create: 'Make key',
    revokeNamed: 'Revoke {{name}}',
    revokeTitle: 'Revoke “{{name}}”?',
    revokeEffect: 'Whatever uses this key is refused from now on. This cannot be undone.',
  },
  {
    none: '还没有密钥。在下方输入名称即可创建。',
    lastUsed: '上次使用',
    unused: '从未使用',
    revoked: '已撤销',
    newName: '新密钥的名称',
    create: '创建密钥',
    revokeNamed: '撤销 {{name}}',
    revokeTitle: '撤销“{{name}}”？',
    revokeEffect: '使用此密钥的调用将一律被拒绝。此操作无法撤回。',
  },
);
