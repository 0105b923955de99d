import { create } from 'zustand';
import { messageOf } from '../../shared/errors.ts';
import { languageOf, translator, type Wording } from '../../shared/messages/catalog.ts';

/** `en` or `zh-CN`. */
export const useLanguage = create<string>(() => languageOf(navigator.language));

/** Takes one screen's catalog, and returns the hook that reads it in the page's language. */
export const defineMessages = <Id extends string>(catalog: Record<Id, Wording>) =>
  function useMessages() {
    return translator(catalog, useLanguage());
  };

export const errorText = (error: unknown) => messageOf(error, useLanguage.getState());
