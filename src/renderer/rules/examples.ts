import type { PermissionType } from '../../shared/permission.ts';

export const EXAMPLES: Record<PermissionType, string> = {
  CommandLine: 'git push',
  FileAccess: '~/Documents',
  NetworkAccess: 'api.github.com',
  Function: 'mcp:github:create_issue',
  DataAccess: 'orders.customers',
};
