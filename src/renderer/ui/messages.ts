import i18next from 'i18next';
import { initReactI18next, useTranslation } from 'react-i18next';

// Nothing is escaped here, since React never reads a string as markup.
void i18next
  .use(initReactI18next)
  .init({ lng: 'en', fallbackLng: 'en', resources: {}, initAsync: false, interpolation: { escapeValue: false } });

type Singular<Key> = Key extends `${infer Stem}_${'one' | 'other'}` ? Stem : Key;
type Values = Record<string, string | number>;

/**
 * Registers one screen's words and returns the hook that reads them. The types make Chinese as complete as English.
 * A key with `_one` and `_other` forms is chosen by `count`.
 */
export function defineMessages<Key extends string>(
  namespace: string,
  english: Record<Key, string>,
  chinese: Record<Singular<NoInfer<Key>>, string>,
) {
  i18next.addResourceBundle('en', namespace, english);
  i18next.addResourceBundle('zh-CN', namespace, chinese);
  return function useMessages() {
    const { t } = useTranslation(namespace);
    return (key: Singular<Key>, values?: Values): string =>
      t(key as string, { count: values?.count as number | undefined, replace: values });
  };
}

/** `en` or `zh-CN`. */
export const useLanguage = () => useTranslation().i18n.language;
