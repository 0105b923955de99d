import type { Route } from '../route.ts';
import { ACCESS_ROUTES } from './access/index.ts';
import { AGENT_ROUTES } from './agents.ts';
import { APPROVAL_ROUTES } from './approvals.ts';
import { AUDIT_ROUTES } from './audit.ts';
import { BACKUP_ROUTES } from './backups.ts';
import { CLIENT_ROUTES } from './clients.ts';
import { MCP_ROUTES } from './mcp.ts';
import { PERMISSION_ROUTES } from './permissions.ts';
import { POLICY_ROUTES } from './policy.ts';
import { PROJECT_ROUTES } from './projects.ts';
import { REMEMBERED_ROUTES } from './remembered.ts';
import { RULE_EDITOR_ROUTES } from './rule-editor.ts';
import { RULE_FILE_ROUTES } from './rule-files.ts';
import { RULE_ROUTES } from './rules.ts';
import { SAMPLE_ROUTES } from './sample.ts';
import { SETTINGS_ROUTES } from './settings.ts';
import { STATUS_ROUTES } from './status.ts';
import { TEAM_ROUTES } from './team/index.ts';
import { TOOL_PERMISSION_ROUTES } from './tool-permissions.ts';
import { TRY_ROUTES } from './try.ts';

/** The first route that fits a call takes it. */
export const ROUTES: readonly Route[] = [
  ...PERMISSION_ROUTES,
  ...CLIENT_ROUTES,
  ...MCP_ROUTES,
  ...APPROVAL_ROUTES,
  ...RULE_ROUTES,
  ...RULE_EDITOR_ROUTES,
  ...RULE_FILE_ROUTES,
  ...TRY_ROUTES,
  ...POLICY_ROUTES,
  ...AUDIT_ROUTES,
  ...BACKUP_ROUTES,
  ...TOOL_PERMISSION_ROUTES,
  ...AGENT_ROUTES,
  ...PROJECT_ROUTES,
  ...REMEMBERED_ROUTES,
  ...SAMPLE_ROUTES,
  ...SETTINGS_ROUTES,
  ...STATUS_ROUTES,
  ...ACCESS_ROUTES,
  ...TEAM_ROUTES,
];
