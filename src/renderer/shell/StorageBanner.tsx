import { X } from 'lucide-react';
import { useState } from 'react';
import { Link } from 'wouter';
import { API } from '../../shared/api/index.ts';
import { translate } from '../../shared/messages/index.ts';
import { useLive } from '../gate/queries.ts';
import { IconButton, Notice, useWords } from '../ui/index.ts';
import { useLanguage } from '../ui/messages.ts';
import { useMessages } from './messages.ts';

const DISMISSED_ITEM = 'assent-log-size-dismissed';

/** Says that the database is lost, or that the log is large. A dismissed size warning returns at twice the size. */
export function StorageBanner() {
  const [t, words, language] = [useMessages(), useWords(), useLanguage()];
  const { fault, sizeWarning, bytes = 0 } = useLive(API.instance.storage, ['settings']).data ?? {};
  const [dismissedAt, setDismissedAt] = useState(() => Number(localStorage.getItem(DISMISSED_ITEM)));
  if (fault) return <Notice tone="deny">{translate(fault, language)}</Notice>;
  if (!sizeWarning || bytes < 2 * dismissedAt) return null;

  function dismiss() {
    localStorage.setItem(DISMISSED_ITEM, String(bytes));
    setDismissedAt(bytes);
  }
  return (
    <Notice tone="ask" action={<IconButton icon={X} label={words('close')} onPress={dismiss} />}>
      {translate(sizeWarning, language)} <Link href="/settings">{t('setRetention')}</Link>
    </Notice>
  );
}
