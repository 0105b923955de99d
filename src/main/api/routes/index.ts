import type { Route } from '../route.ts';
import { ACCESS_ROUTES } from './access/index.ts';
import { APPROVAL_ROUTES } from './approvals.ts';
import { AUDIT_ROUTES } from './audit.ts';
import { BACKUP_ROUTES } from './backups.ts';
import { CLIENT_ROUTES } from './clients.ts';
import { CONSOLE_ROUTES } from './console/index.ts';
import { MCP_ROUTES } from './mcp.ts';
import { PERMISSION_ROUTES } from './permissions.ts';
import { POLICY_ROUTES } from './policy.ts';
import { RULE_ROUTES } from './rules.ts';

/** The first route that fits a call takes it. */
export const ROUTES: readonly Route[] = [
  ...PERMISSION_ROUTES,
  ...CLIENT_ROUTES,
  ...MCP_ROUTES,
  ...APPROVAL_ROUTES,
  ...RULE_ROUTES,
  ...POLICY_ROUTES,
  ...AUDIT_ROUTES,
  ...BACKUP_ROUTES,
  ...CONSOLE_ROUTES,
  ...ACCESS_ROUTES,
];
