import { create } from 'zustand';
import type { Me } from '../../shared/access.ts';
import { languageOf } from '../../shared/messages/catalog.ts';
import type { Settings } from '../../shared/settings.ts';
import { useLanguage } from '../ui/messages.ts';
import { api, onLiveEvent, useConnection } from './connection.ts';

type Appearance = Partial<Pick<Settings, 'language' | 'theme'>>;

const APPEARANCE_ITEM = 'assent-appearance';

/** Empty until they have loaded. `isAdmin` says whether this person may change them. */
export const useSettings = create<Partial<Settings> & { isAdmin?: boolean }>(() => ({}));

export const useIsFirstRun = () => useSettings(({ isAdmin = false, firstRunDone }) => isAdmin && !firstRunDone);

const ownAppearance = () => JSON.parse(localStorage.getItem(APPEARANCE_ITEM) ?? '{}') as Appearance;

function applyAppearance({ language = 'system', theme = 'system' }: Appearance) {
  const chosen = languageOf(language === 'system' ? navigator.language : language);
  document.documentElement.lang = chosen;
  document.documentElement.dataset.theme = theme;
  useLanguage.setState(chosen, true);
}

async function readSettings() {
  const [settings, { user }] = await Promise.all([api<Settings>('GET', '/api/settings'), api<Me>('GET', '/api/me')]);
  return { ...settings, ...(!user.isInstanceAdmin && ownAppearance()), isAdmin: user.isInstanceAdmin };
}

async function load() {
  // Whoever cannot read the settings is shown why by the screen itself.
  useSettings.setState(await readSettings().catch(() => ({})));
  applyAppearance(useSettings.getState());
}

/** Keeps the settings, and the page's language and theme, current. */
export async function followSettings() {
  onLiveEvent(({ topic }) => topic === 'settings' && void load());
  useConnection.subscribe((now, before) => now.epoch !== before.epoch && void load());
  await load();
}

export async function changeSettings(change: Partial<Settings>) {
  useSettings.setState(await api<Settings>('PUT', '/api/settings', change));
}

/** Someone who may not change the settings still chooses how their own browser looks. */
export async function changeAppearance(change: Appearance) {
  if (useSettings.getState().isAdmin) return changeSettings(change);
  localStorage.setItem(APPEARANCE_ITEM, JSON.stringify({ ...ownAppearance(), ...change }));
  await load();
}
