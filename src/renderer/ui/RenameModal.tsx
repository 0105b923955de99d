import { useState } from 'react';
import type { Edit } from '../../shared/edit.ts';
import { TextField } from './fields.tsx';
import { FormModal } from './Modal.tsx';
import { useEdit } from './use-edit.ts';
import { useWords } from './words.ts';

interface Props {
  name: string;
  onRename: (body: Edit<{ name?: string }>) => Promise<unknown>;
  onClose: () => void;
}

export function RenameModal({ name: before, onRename, onClose }: Props) {
  const words = useWords();
  const [name, setName] = useState(before);
  const edit = useEdit({ name: before });
  return (
    <FormModal
      title={words('rename')}
      submitLabel={words('save')}
      canSubmit={name.trim() !== ''}
      onSubmit={() => onRename(edit({ name }))}
      onClose={onClose}
    >
      <TextField label={words('name')} value={name} onChange={setName} maxLength={100} autoFocus />
    </FormModal>
  );
}
