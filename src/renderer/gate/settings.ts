import { QueryObserver } from '@tanstack/react-query';
import { create } from 'zustand';
import { API } from '../../shared/api/index.ts';
import { languageOf } from '../../shared/messages/catalog.ts';
import type { Settings } from '../../shared/settings.ts';
import { useLanguage } from '../ui/messages.ts';
import { api } from './connection.ts';
import { queryClient } from './queries.ts';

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
  const [settings, { user }] = await Promise.all([api(API.instance.settings), api(API.users.me)]);
  return { ...settings, ...(!user.isInstanceAdmin && ownAppearance()), isAdmin: user.isInstanceAdmin };
}

const queryKey = ['settings'];

/** Keeps the settings, and the page's language and theme, current. */
export async function followSettings() {
  const observer = new QueryObserver(queryClient, {
    queryKey,
    queryFn: readSettings,
    meta: { follows: (topic) => topic === 'settings' },
  });
  // An error is left to the screen, which shows why the settings cannot be read.
  observer.subscribe(({ data = {}, isFetching }) => {
    if (isFetching) return;
    useSettings.setState(data);
    applyAppearance(data);
  });
  await observer.refetch();
}

export async function changeSettings(change: Partial<Settings>) {
  useSettings.setState(await api(API.instance.changeSettings, { body: change }));
}

/** Someone who may not change the settings still chooses how their own browser looks. */
export async function changeAppearance(change: Appearance) {
  if (useSettings.getState().isAdmin) return changeSettings(change);
  localStorage.setItem(APPEARANCE_ITEM, JSON.stringify({ ...ownAppearance(), ...change }));
  await queryClient.invalidateQueries({ queryKey });
}
