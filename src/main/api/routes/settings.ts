import { API } from '../../../shared/api/index.ts';
import { readSettings, writeSettings } from '../../store/settings.ts';
import { route } from '../route.ts';

export const SETTINGS_ROUTES = [
  route(API.instance.settings, {
    handle: ({ gate }) => gate.snapshots.settings,
  }),
  route(API.instance.changeSettings, {
    changes: ['settings'],
    handle({ gate, body }) {
      writeSettings(gate.store, body);
      return readSettings(gate.store);
    },
  }),
];
