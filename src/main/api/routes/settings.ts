import { Settings } from '../../../shared/settings.ts';
import { readSettings, writeSettings } from '../../store/settings.ts';
import { route } from '../route.ts';

export const SETTINGS_ROUTES = [
  route({
    method: 'GET',
    path: '/api/settings',
    action: 'company:read',
    summary: 'Show the settings',
    reply: Settings,
    handle: ({ gate }) => gate.snapshots.settings,
  }),
  route({
    method: 'PUT',
    path: '/api/settings',
    action: 'instance:manage',
    summary: 'Change settings',
    body: Settings.partial(),
    reply: Settings,
    changes: ['settings'],
    handle({ gate, body }) {
      writeSettings(gate.store, body);
      return readSettings(gate.store);
    },
  }),
];
