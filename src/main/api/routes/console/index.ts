import { AGENT_ROUTES } from './agents.ts';
import { PROJECT_ROUTES } from './projects.ts';
import { REMEMBERED_ROUTES } from './remembered.ts';
import { SAMPLE_ROUTES } from './sample.ts';
import { SETTINGS_ROUTES } from './settings.ts';
import { STATUS_ROUTES } from './status.ts';
import { TOOL_PERMISSION_ROUTES } from './tool-permissions.ts';

export const CONSOLE_ROUTES = [
  ...TOOL_PERMISSION_ROUTES,
  ...AGENT_ROUTES,
  ...PROJECT_ROUTES,
  ...REMEMBERED_ROUTES,
  ...SAMPLE_ROUTES,
  ...SETTINGS_ROUTES,
  ...STATUS_ROUTES,
];
