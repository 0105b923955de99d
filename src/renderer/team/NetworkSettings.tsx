import { useState } from 'react';
import { useLocation } from 'wouter';
import { API } from '../../shared/api/index.ts';
import { Bind, Exposure, Mode, SOLO, objectionMessage, type Deployment } from '../../shared/deployment.ts';
import { translate } from '../../shared/messages/index.ts';
import type { FormProps } from '../access/Collection.tsx';
import { api, keepBrowserKey } from '../gate/connection.ts';
import { useLive } from '../gate/queries.ts';
import {
  Button,
  FormModal,
  ListRow,
  Loaded,
  Notice,
  Section,
  Segmented,
  Select,
  TextField,
  useEdit,
  useLanguage,
  useWords,
} from '../ui/index.ts';
import { useMessages } from './messages.ts';
import './team.css';

/** A deployment as it is typed, with each list as one text. */
type Draft = Omit<Deployment, 'proxies' | 'allowedHosts'> & Record<'proxies' | 'allowedHosts', string>;

const listOf = (text: string) => text.split(/[\s,，]+/).filter(Boolean);

function deploymentOf({ proxies, allowedHosts, address, ...draft }: Draft): Deployment {
  if (draft.mode === 'local_trusted') return SOLO;
  return {
    ...draft,
    address: draft.bind === 'custom' ? address : '',
    proxies: listOf(proxies),
    allowedHosts: listOf(allowedHosts),
  };
}

function NetworkForm({ saved, onClose }: FormProps & { saved: Deployment }) {
  const [t, words, language] = [useMessages(), useWords(), useLanguage()];
  const [, navigate] = useLocation();
  const [draft, setDraft] = useState<Draft>({
    ...saved,
    proxies: saved.proxies.join(', '),
    allowedHosts: saved.allowedHosts.join(', '),
  });
  // Only the gate knows its own addresses, so it is asked as the person types. Saving checks again.
  const objection = useLive(API.instance.checkDeployment, [], { body: deploymentOf(draft) }).data?.objection;
  const field = <Name extends keyof Draft>(name: Name) => ({
    label: t(name),
    value: draft[name],
    onChange: (value: Draft[Name]) => setDraft({ ...draft, [name]: value }),
  });
  const options = <Id extends Deployment['mode' | 'exposure' | 'bind']>(ids: Id[]) =>
    ids.map((id) => ({ id, label: t(id) }));
  const edit = useEdit(saved);
  const endsTeam = saved.mode === 'authenticated' && draft.mode === 'local_trusted';
  async function save() {
    const { browserKey } = await api(API.instance.changeDeployment, { body: edit(deploymentOf(draft)) });
    if (browserKey) {
      keepBrowserKey(browserKey);
      location.reload();
    }
    // The first admin's account is claimed there.
    if (saved.mode === 'local_trusted' && draft.mode === 'authenticated') navigate('/team');
  }
  return (
    <FormModal
      title={t('network')}
      submitLabel={endsTeam ? t('endTeam') : words('save')}
      isDestructive={endsTeam}
      canSubmit={!objection}
      onSubmit={save}
      onClose={onClose}
      wide
    >
      <Segmented {...field('mode')} options={options(Mode.options)} />
      {draft.mode === 'authenticated' && (
        <div className="network-fields">
          <Segmented {...field('exposure')} options={options(Exposure.options)} />
          <Select {...field('bind')} options={options(Bind.options)} />
          <TextField {...field('certFile')} mono />
          <TextField {...field('keyFile')} mono />
          <TextField {...field('publicUrl')} placeholder="https://assent.example.com" mono />
          <TextField {...field('proxies')} hint={t('listHint')} mono />
          <TextField {...field('allowedHosts')} hint={t('listHint')} mono />
          {draft.bind === 'custom' && <TextField {...field('address')} mono />}
        </div>
      )}
      {endsTeam && <Notice tone="ask">{t('endTeamEffect')}</Notice>}
      {objection && <Notice tone="ask">{translate(objectionMessage(objection), language)}</Notice>}
    </FormModal>
  );
}

export function NetworkSettings() {
  const language = useLanguage();
  const t = useMessages();
  const [isOpen, setOpen] = useState(false);
  return (
    <Section title={t('network')} description={t('networkNote')}>
      <Loaded live={useLive(API.instance.deployment, ['settings'])}>
        {({ deployment, url, problemMessage }) => (
          <>
            {problemMessage && <Notice tone="deny">{translate(problemMessage, language)}</Notice>}
            <ul className="ui-list">
              <ListRow
                title={t(deployment.mode)}
                detail={[t(deployment.exposure), t(deployment.bind), url ?? []].flat().join(' · ')}
              >
                <Button onPress={() => setOpen(true)}>{t('change')}</Button>
              </ListRow>
            </ul>
            {isOpen && <NetworkForm saved={deployment} onClose={() => setOpen(false)} />}
          </>
        )}
      </Loaded>
    </Section>
  );
}
