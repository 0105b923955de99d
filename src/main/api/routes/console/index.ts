import { AGENT_ROUTES } from './agents.ts';
import { PROJECT_ROUTES } from './projects.ts';
import { SETTINGS_ROUTES } from './settings.ts';

export const CONSOLE_ROUTES = [...AGENT_ROUTES, ...PROJECT_ROUTES, ...SETTINGS_ROUTES];
