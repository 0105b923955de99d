import { createRoot } from 'react-dom/client';
import { ACCESS_SCREENS } from './access/screens.ts';
import { AGENTS_SCREEN } from './agents/screens.ts';
import { APPROVALS_SCREEN } from './approvals/screens.ts';
import { AUDIT_SCREENS } from './audit/screens.ts';
import { connect } from './gate/connection.ts';
import { followSettings } from './gate/settings.ts';
import { PROJECTS_SCREEN } from './projects/screens.ts';
import { RULES_SCREENS } from './rules/screens.ts';
import { SETTINGS_SCREEN } from './settings/screens.ts';
import { Shell } from './shell/Shell.tsx';
import { Entrance } from './team/Entrance.tsx';
import { TEAM_SCREEN } from './team/screens.ts';
import { TOOL_PERMISSION_SCREENS } from './tool-permissions/screens.ts';
import { WELCOME_SCREEN } from './welcome/screens.ts';

/** In the order of the sidebar. */
const SCREENS = [
  WELCOME_SCREEN,
  APPROVALS_SCREEN,
  ...RULES_SCREENS,
  ...AUDIT_SCREENS,
  AGENTS_SCREEN,
  PROJECTS_SCREEN,
  ...TOOL_PERMISSION_SCREENS,
  ...ACCESS_SCREENS,
  TEAM_SCREEN,
  SETTINGS_SCREEN,
];

await connect();
await followSettings();
createRoot(document.getElementById('root') as HTMLElement).render(
  <Entrance>
    <Shell screens={SCREENS} />
  </Entrance>,
);
