import { useState } from 'react';
import { API } from '../../shared/api/index.ts';
import { api } from '../gate/connection.ts';
import { Button, Confirm, ListRow, Section, toast } from '../ui/index.ts';
import { useMessages } from './messages.ts';

export function StopUsing() {
  const t = useMessages();
  const [isAsking, setIsAsking] = useState(false);
  async function disconnectAll() {
    await api(API.clients.disconnectAll, { body: {} });
    toast(t('disconnectedAll'));
  }
  return (
    <Section title={t('stopUsing')}>
      <ul className="ui-list">
        <ListRow title={t('disconnectAll')} detail={t('disconnectAllNote')}>
          <Button onPress={() => setIsAsking(true)}>{t('disconnectAllButton')}</Button>
        </ListRow>
      </ul>
      {isAsking && (
        <Confirm
          title={t('disconnectAllTitle')}
          submitLabel={t('disconnectAllButton')}
          onSubmit={disconnectAll}
          onClose={() => setIsAsking(false)}
        >
          <p>{t('disconnectAllEffect')}</p>
        </Confirm>
      )}
    </Section>
  );
}
