import { Plus } from 'lucide-react';
import { useState } from 'react';
import { API } from '../../shared/api/index.ts';
import { api } from '../gate/connection.ts';
import { Button, Checkbox, FormModal, Modal, Secret, TextField, useWords } from '../ui/index.ts';
import { useMessages } from './messages.ts';

interface Added {
  name: string;
  key: string;
}

function AgentForm({ onAdded, onClose }: { onAdded: (added: Added) => void; onClose: () => void }) {
  const [t, words] = [useMessages(), useWords()];
  const [name, setName] = useState('');
  const [isCurator, setIsCurator] = useState(true);
  async function add() {
    const { key } = await api(API.agents.add, { body: { name, isCurator } });
    onAdded({ name, key });
  }
  return (
    <FormModal
      title={t('add')}
      submitLabel={words('add')}
      canSubmit={name.trim() !== ''}
      onSubmit={add}
      onClose={onClose}
    >
      <TextField label={words('name')} value={name} onChange={setName} maxLength={100} autoFocus />
      <div>
        <Checkbox isSelected={isCurator} onChange={setIsCurator}>
          {t('curator')}
        </Checkbox>
        <p className="ui-hint">{t('curatorNote')}</p>
      </div>
    </FormModal>
  );
}

export function AddAgent() {
  const t = useMessages();
  const [isAdding, setIsAdding] = useState(false);
  const [added, setAdded] = useState<Added>();
  return (
    <>
      <Button variant="primary" icon={Plus} onPress={() => setIsAdding(true)}>
        {t('add')}
      </Button>
      {isAdding && <AgentForm onAdded={setAdded} onClose={() => setIsAdding(false)} />}
      {added && !isAdding && (
        <Modal title={t('keyTitle', { name: added.name })} onClose={() => setAdded(undefined)}>
          <p>{t('keyUse')}</p>
          <Secret value={added.key} />
        </Modal>
      )}
    </>
  );
}
