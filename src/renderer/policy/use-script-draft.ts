import { useEffect } from 'react';
import { create } from 'zustand';
import { createJSONStorage, persist } from 'zustand/middleware';
import { useCompany, useMe } from '../access/data.ts';

interface Draft {
  text: string;
  /** The stored script that the draft began from. */
  base: string;
}

/** Unsaved scripts by person and company. They outlast a reload, until the tab is closed. */
const useDrafts = create(
  persist<Partial<Record<string, Draft>>>(() => ({}), {
    name: 'assent-script-drafts',
    storage: createJSONStorage(() => sessionStorage),
  }),
);

/** The script in the editor. `isStale` says that another was saved since the draft began. */
export function useScriptDraft(stored: string) {
  const me = useMe().data;
  const key = `${me?.user.id} ${useCompany(me)?.id}`;
  const { text, base } = useDrafts((drafts) => drafts[key]) ?? { text: stored, base: stored };
  const isChanged = text !== stored;

  // Drop the draft once it is stored, so that it cannot hide a later change from elsewhere.
  useEffect(() => {
    if (!isChanged) useDrafts.setState({ [key]: undefined });
  }, [isChanged, key]);

  const setScript = (typed: string) => useDrafts.setState({ [key]: { text: typed, base } });
  return { isReady: me !== undefined, script: text, setScript, isChanged, isStale: isChanged && base !== stored };
}
