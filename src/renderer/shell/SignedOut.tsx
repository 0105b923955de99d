import { LockKeyhole } from 'lucide-react';
import { useState } from 'react';
import { signInWithKey, useConnection } from '../gate/connection.ts';
import { Button, Empty, InlineForm, TextField, useAction } from '../ui/index.ts';
import { useMessages } from './messages.ts';

export function SignedOut() {
  const t = useMessages();
  const signInError = useConnection((connection) => connection.signInError);
  const [key, setKey] = useState('');
  const signIn = useAction(() => signInWithKey(key.trim()));
  const form = (
    <InlineForm onSubmit={signIn.run}>
      <TextField
        label={t('boardKey')}
        hideLabel
        placeholder={t('boardKey')}
        type="password"
        value={key}
        onChange={setKey}
        error={signIn.error}
      />
      <Button type="submit" isDisabled={key.trim() === ''}>
        {t('signIn')}
      </Button>
    </InlineForm>
  );
  return (
    <main className="signed-out">
      <Empty icon={LockKeyhole} title={t('signedOut')} action={form}>
        {signInError ?? t('signInHow')}
      </Empty>
    </main>
  );
}
