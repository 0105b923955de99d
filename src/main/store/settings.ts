import { DEFAULT_SETTINGS, Settings } from '../../shared/settings.ts';
import type { Store } from './database.ts';

export function readSettings(store: Store): Settings {
  const rows = store.all<{ name: string; value: string }>('SELECT name, value FROM settings');
  const saved = Object.fromEntries(rows.map(({ name, value }) => [name, JSON.parse(value) as unknown]));
  return Settings.strip().parse({ ...DEFAULT_SETTINGS, ...saved });
}

export function writeSettings(store: Store, changes: Partial<Settings>) {
  for (const [name, value] of Object.entries(changes)) {
    store.run('INSERT OR REPLACE INTO settings (name, value) VALUES (?, ?)', name, JSON.stringify(value));
  }
}
