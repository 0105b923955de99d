import { createRoot } from 'react-dom/client';
import { ACCESS_SCREENS } from './access/screens.ts';
import { AUDIT_SCREENS } from './audit/screens.ts';
import { connect } from './gate/connection.ts';
import { followSettings } from './gate/settings.ts';
import { RULES_SCREENS } from './rules/screens.ts';
import { Shell } from './shell/Shell.tsx';

/** In the order of the sidebar. */
const SCREENS = [...RULES_SCREENS, ...AUDIT_SCREENS, ...ACCESS_SCREENS];

await connect();
await followSettings();
createRoot(document.getElementById('root') as HTMLElement).render(<Shell screens={SCREENS} />);
