import i18next from 'i18next';
import { create } from 'zustand';
import type { Settings } from '../../shared/settings.ts';
import { api, onLiveEvent, useConnection } from './connection.ts';

/** Empty until they have loaded. */
export const useSettings = create<Partial<Settings>>(() => ({}));

function applyAppearance({ language = 'system', theme = 'system' }: Partial<Settings>) {
  const chosen = language === 'system' ? (navigator.language.startsWith('zh') ? 'zh-CN' : 'en') : language;
  document.documentElement.lang = chosen;
  document.documentElement.dataset.theme = theme;
  void i18next.changeLanguage(chosen);
}

/** Keeps the settings, and the page's language and theme, current. */
export async function followSettings() {
  const load = async () => {
    // Whoever cannot read the settings is shown why by the screen itself.
    useSettings.setState(await api<Settings>('GET', '/api/settings').catch(() => ({})));
    applyAppearance(useSettings.getState());
  };
  onLiveEvent(({ topic }) => topic === 'settings' && void load());
  useConnection.subscribe((now, before) => now.epoch !== before.epoch && void load());
  await load();
}

export async function changeSettings(change: Partial<Settings>) {
  useSettings.setState(await api<Settings>('PUT', '/api/settings', change));
}
