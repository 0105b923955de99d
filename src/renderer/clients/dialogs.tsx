import { useState } from 'react';
import { API } from '../../shared/api/index.ts';
import {
  describeProblem,
  type ClientStatus,
  type ConnectInput,
  type RepairInput,
  type TrustWords,
} from '../../shared/clients.ts';
import { translate } from '../../shared/messages/index.ts';
import type { ClientPermissions } from '../../shared/rule-import.ts';
import { visible } from '../../shared/visible.ts';
import { api } from '../gate/connection.ts';
import { useSettings } from '../gate/settings.ts';
import { Checkbox, Confirm, FormModal, Notice, useLanguage } from '../ui/index.ts';
import { useMessages } from './messages.ts';

interface Props {
  client: ClientStatus;
  onClose: () => void;
  /** Called after connecting, with the rules in the client's own permission files. */
  onConnected: (permissions: ClientPermissions) => void;
}

function Choice(props: { label: string; hint: string; isSelected: boolean; onChange: (isSelected: boolean) => void }) {
  const { label, hint, ...state } = props;
  return (
    <div>
      <Checkbox {...state}>{label}</Checkbox>
      <div className="ui-hint">{hint}</div>
    </div>
  );
}

function TrustChoice({
  trust,
  ...props
}: {
  trust: TrustWords;
  isSelected: boolean;
  onChange: (isOn: boolean) => void;
}) {
  const language = useLanguage();
  return <Choice label={translate(trust.label, language)} hint={translate(trust.why, language)} {...props} />;
}

export function ConnectDialog({ client: { id, name, settingsFile, trust, notice }, onClose, onConnected }: Props) {
  const [t, language] = [useMessages(), useLanguage()];
  const [startAtLogin, setStartAtLogin] = useState(true);
  const [trustHook, setTrustHook] = useState(true);
  // Only the desktop app can start itself.
  const offersStart = !useSettings((settings) => settings.startAtLogin) && window.assent !== undefined;
  const input: ConnectInput = { startAtLogin: offersStart && startAtLogin, trustHook: trust && trustHook };
  return (
    <FormModal
      title={t('connectNamed', { name })}
      submitLabel={t('connect')}
      onClose={onClose}
      onSubmit={async () =>
        onConnected((await api(API.clients.connect, { params: { client: id }, body: input })).permissions)
      }
    >
      <p>{t('connectBody', { name })}</p>
      <p className="mono client-path">{visible(settingsFile)}</p>
      {trust && <TrustChoice trust={trust} isSelected={trustHook} onChange={setTrustHook} />}
      {offersStart ? (
        <Choice
          label={t('startAtLogin')}
          hint={t('whileStopped', { name })}
          isSelected={startAtLogin}
          onChange={setStartAtLogin}
        />
      ) : (
        <p className="ui-hint">{t('whileStopped', { name })}</p>
      )}
      {notice && <Notice>{translate(notice, language)}</Notice>}
    </FormModal>
  );
}

export function RepairDialog({ client: { id, name, problems, trust }, onClose }: Props) {
  const [t, language] = [useMessages(), useLanguage()];
  const [trustHook, setTrustHook] = useState(true);
  const input: RepairInput = { client: id, trustHook: trust && trustHook };
  const lines = problems.filter(({ repairable }) => repairable).map((each) => visible(describeProblem(each, language)));
  return (
    <FormModal
      title={t('repairNamed', { name })}
      submitLabel={t('repair')}
      onClose={onClose}
      onSubmit={() => api(API.clients.repair, { body: input })}
    >
      <p>{t('repairBody')}</p>
      {lines.map((line) => (
        <p key={line} className="client-path">
          {line}
        </p>
      ))}
      {problems.some(({ kind }) => kind === 'switched_off') && <Notice tone="ask">{t('otherHooks')}</Notice>}
      {trust && <TrustChoice trust={trust} isSelected={trustHook} onChange={setTrustHook} />}
    </FormModal>
  );
}

export function DisconnectDialog({ client: { id, name }, onClose }: Props) {
  const t = useMessages();
  return (
    <Confirm
      title={t('disconnectNamed', { name })}
      submitLabel={t('disconnect')}
      onClose={onClose}
      onSubmit={() => api(API.clients.disconnect, { params: { client: id } })}
    >
      <p>{t('disconnectBody', { name })}</p>
    </Confirm>
  );
}
