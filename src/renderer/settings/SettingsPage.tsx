import { useLocation } from 'wouter';
import { API } from '../../shared/api/index.ts';
import type { Settings } from '../../shared/settings.ts';
import { changeAppearance, changeSettings, useSettings } from '../gate/settings.ts';
import { useLive } from '../gate/queries.ts';
import { KeyList } from '../keys/KeyList.tsx';
import { SandboxSettings } from '../sandbox/SandboxSettings.tsx';
import { SignOutButton } from '../team/Account.tsx';
import { NetworkSettings } from '../team/NetworkSettings.tsx';
import { attempt, Button, ListRow, Loaded, Notice, Page, Section, Segmented, Switch } from '../ui/index.ts';
import { StopUsing } from './StopUsing.tsx';
import { useMessages } from './messages.ts';
import { AwayRow, CheckpointRows, PortRow, RetentionRow, TimeoutRow } from './rows.tsx';
import './settings.css';

const THEMES = ['system', 'light', 'dark'] as const;
const LANGUAGES = [
  { id: 'en', label: 'English' },
  { id: 'zh-CN', label: '简体中文' },
] as const;

function Appearance() {
  const t = useMessages();
  const { language = 'system', theme = 'system' } = useSettings();
  return (
    <Section title={t('appearance')}>
      <ul className="ui-list">
        <ListRow title={t('language')}>
          <Segmented
            label={t('language')}
            hideLabel
            options={[{ id: 'system', label: t('system') }, ...LANGUAGES]}
            value={language}
            onChange={(language) => attempt(() => changeAppearance({ language }))}
          />
        </ListRow>
        <ListRow title={t('theme')}>
          <Segmented
            label={t('theme')}
            hideLabel
            options={THEMES.map((id) => ({ id, label: t(id) }))}
            value={theme}
            onChange={(theme) => attempt(() => changeAppearance({ theme }))}
          />
        </ListRow>
      </ul>
    </Section>
  );
}

function GateSettings({ settings }: { settings: Settings }) {
  const t = useMessages();
  const toggle = (name: 'denyAll' | 'sound' | 'startAtLogin', detail?: string) => (
    <ListRow title={t(name)} detail={detail}>
      <Switch
        aria-label={t(name)}
        isSelected={settings[name]}
        onChange={(isOn) => attempt(() => changeSettings({ [name]: isOn }))}
      />
    </ListRow>
  );
  return (
    <>
      <Section title={t('asking')}>
        <ul className="ui-list">
          <TimeoutRow seconds={settings.timeoutSeconds} />
          <AwayRow isAway={settings.away} hours={settings.awayHours} />
          {window.assent && toggle('sound')}
          {toggle('denyAll', t('denyAllNote'))}
        </ul>
      </Section>
      <SandboxSettings isOn={settings.sandbox} />
      <Section title={t('undo')}>
        <ul className="ui-list">
          <CheckpointRows days={settings.checkpointDays} megabytes={settings.checkpointMegabytes} />
        </ul>
      </Section>
      <Section title={t('gate')}>
        <ul className="ui-list">
          {window.assent && toggle('startAtLogin', t('startAtLoginNote'))}
          <PortRow port={settings.port} />
          <RetentionRow days={settings.retentionDays} />
        </ul>
      </Section>
    </>
  );
}

export function SettingsPage() {
  const t = useMessages();
  const [, navigate] = useLocation();
  const isAdmin = useSettings((settings) => settings.isAdmin);
  const live = useLive(API.instance.settings, ['settings']);
  return (
    <Page
      title={t('title')}
      layout="column"
      actions={
        <>
          {isAdmin && <Button onPress={() => navigate('/welcome')}>{t('firstRun')}</Button>}
          {!window.assent && <SignOutButton />}
        </>
      }
    >
      {isAdmin && <Loaded live={live}>{(settings) => <GateSettings settings={settings} />}</Loaded>}
      {isAdmin === false && <Notice>{t('notAdmin')}</Notice>}
      {isAdmin && <NetworkSettings />}
      <Appearance />
      <Section title={t('keys')} description={t('keysNote')}>
        <KeyList />
      </Section>
      {isAdmin && <StopUsing />}
    </Page>
  );
}
