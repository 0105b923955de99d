import { useState } from 'react';
import { TextField } from './fields.tsx';
import { FormModal } from './Modal.tsx';
import { useWords } from './words.ts';

interface Props {
  name: string;
  onRename: (name: string) => Promise<unknown>;
  onClose: () => void;
}

export function RenameModal({ name: before, onRename, onClose }: Props) {
  const words = useWords();
  const [name, setName] = useState(before);
  return (
    <FormModal
      title={words('rename')}
      submitLabel={words('save')}
      canSubmit={name.trim() !== ''}
      onSubmit={() => onRename(name)}
      onClose={onClose}
    >
      <TextField label={words('name')} value={name} onChange={setName} maxLength={100} autoFocus />
    </FormModal>
  );
}
