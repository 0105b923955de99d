import { useRef, useState, type ReactNode } from 'react';
import { FormModal, Modal, Secret, useWords } from '../ui/index.ts';
import type { FormProps } from './Collection.tsx';

interface Props extends FormProps {
  title: string;
  /** Absent until the form is complete. */
  make?: () => Promise<string>;
  /** What to do with the secret. */
  advice: string;
  children: ReactNode;
}

/** A form that makes a credential, and then shows it, this once. */
export function SecretForm({ title, make, advice, onClose, children }: Props) {
  const words = useWords();
  const made = useRef<string>(undefined);
  const [secret, setSecret] = useState<string>();
  if (secret) {
    return (
      <Modal title={title} onClose={onClose}>
        <p>{advice}</p>
        <Secret value={secret} />
      </Modal>
    );
  }
  return (
    <FormModal
      title={title}
      submitLabel={words('add')}
      canSubmit={make !== undefined}
      onSubmit={async () => (made.current = await make?.())}
      onClose={() => (made.current ? setSecret(made.current) : onClose())}
    >
      {children}
    </FormModal>
  );
}
