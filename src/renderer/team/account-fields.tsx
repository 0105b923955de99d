import { useState } from 'react';
import { SHORTEST_PASSWORD, type LinkPreview } from '../../shared/team.ts';
import { TextField, useWords } from '../ui/index.ts';
import { useMessages } from './messages.ts';

interface FieldProps {
  value: string;
  onChange: (value: string) => void;
  autoFocus?: boolean;
}

export const EmailField = (props: FieldProps) => (
  <TextField {...props} label={useMessages()('email')} type="email" autoComplete="username" />
);

export function PasswordField({ isNew, ...props }: FieldProps & { label: string; isNew?: boolean }) {
  const t = useMessages();
  const hint = isNew ? t('passwordHint', { count: SHORTEST_PASSWORD }) : undefined;
  return (
    <TextField {...props} type="password" hint={hint} autoComplete={isNew ? 'new-password' : 'current-password'} />
  );
}

/** The fields of a new account, and what has been typed into them. */
export function useAccountFields(known: Pick<LinkPreview, 'name' | 'email'>) {
  const [t, words] = [useMessages(), useWords()];
  const [name, setName] = useState(known.name ?? '');
  const [email, setEmail] = useState(known.email ?? '');
  const [password, setPassword] = useState('');
  const fields = (
    <>
      <TextField label={words('name')} value={name} onChange={setName} autoComplete="name" autoFocus />
      <EmailField value={email} onChange={setEmail} />
      <PasswordField label={t('password')} value={password} onChange={setPassword} isNew />
    </>
  );
  const isComplete = name.trim() !== '' && email.includes('@') && password.length >= SHORTEST_PASSWORD;
  return { fields, isComplete, account: { name, email, password } };
}
