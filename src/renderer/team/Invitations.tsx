import { useState } from 'react';
import type { Role } from '../../shared/access.ts';
import { API } from '../../shared/api/index.ts';
import { connectCommand, linkUrl, type Invitation } from '../../shared/team.ts';
import { Removal, type FormProps } from '../access/Collection.tsx';
import { useMay } from '../access/data.ts';
import { RoleField } from '../access/Members.tsx';
import { useMessages as useAccessMessages } from '../access/messages.ts';
import { SecretForm } from '../access/SecretForm.tsx';
import { api } from '../gate/connection.ts';
import { useLive } from '../gate/queries.ts';
import { Button, ListRow, Loaded, Section, Segmented, TextField, TimeLeft, useWords } from '../ui/index.ts';
import { useMessages } from './messages.ts';

function InvitePerson({ onClose }: FormProps) {
  const t = useMessages();
  const [label, setLabel] = useState('');
  const [role, setRole] = useState<Role>('member');
  const make = () =>
    api(API.invitations.invitePerson, { body: { role, label: label.trim() || undefined } }).then(linkUrl);
  return (
    <SecretForm title={t('invitePerson')} make={make} advice={t('sendLink')} onClose={onClose}>
      <TextField label={t('label')} value={label} onChange={setLabel} autoFocus />
      <RoleField kind="user" value={role} onChange={setRole} />
    </SecretForm>
  );
}

function InviteAgent({ onClose }: FormProps) {
  const t = useMessages();
  const clients = useLive(API.clients.kinds, []).data?.kinds.map(({ id, name }) => ({ id, label: name })) ?? [];
  const [chosen, setClient] = useState<string>();
  const { id: client = '', label } = clients.find(({ id }) => id === chosen) ?? clients[0] ?? {};
  const make = async () => connectCommand(await api(API.invitations.inviteAgent, { body: { label } }), client);
  return (
    <SecretForm title={t('inviteAgent')} make={make} advice={t('runCommand')} onClose={onClose}>
      <Segmented label={t('client')} options={clients} value={client} onChange={setClient} />
    </SecretForm>
  );
}

function InvitationRow({ id, kind, label, role, invitedBy, expiresAt }: Invitation) {
  const [t, access, words] = [useMessages(), useAccessMessages(), useWords()];
  const what = kind === 'agent' ? words('agent') : access(`role.${role}`);
  return (
    <ListRow
      title={label || what}
      detail={
        <>
          {what} · {invitedBy} · <TimeLeft until={expiresAt} />
        </>
      }
    >
      <Removal
        verb={t('withdraw')}
        name={label || what}
        remove={() => api(API.invitations.withdraw, { params: { id } })}
      >
        {t('withdrawEffect')}
      </Removal>
    </ListRow>
  );
}

export function Invitations() {
  const t = useMessages();
  const live = useLive(API.invitations.list, ['access']);
  const [mayInvitePeople, mayInviteAgents] = [useMay('members:manage'), useMay('own-agents:invite')];
  const [open, setOpen] = useState<'person' | 'agent'>();
  if (!mayInviteAgents) return null;
  const actions = (
    <div className="row">
      <Button onPress={() => setOpen('agent')}>{t('inviteAgent')}</Button>
      {mayInvitePeople && <Button onPress={() => setOpen('person')}>{t('invitePerson')}</Button>}
    </div>
  );
  return (
    <Section title={t('invitations')} description={t('invitationsNote')} actions={actions}>
      <Loaded live={live}>
        {({ invitations }) => (
          <ul className="ui-list">
            {invitations.map((invitation) => (
              <InvitationRow key={invitation.id} {...invitation} />
            ))}
            {invitations.length === 0 && <li className="muted">{t('noInvitations')}</li>}
          </ul>
        )}
      </Loaded>
      {open === 'person' && <InvitePerson onClose={() => setOpen(undefined)} />}
      {open === 'agent' && <InviteAgent onClose={() => setOpen(undefined)} />}
    </Section>
  );
}
