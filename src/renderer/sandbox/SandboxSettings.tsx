import { Check, TriangleAlert } from 'lucide-react';
import { API } from '../../shared/api/index.ts';
import { translate } from '../../shared/messages/index.ts';
import type { Obstacle } from '../../shared/sandbox.ts';
import { visible } from '../../shared/visible.ts';
import { useLive } from '../gate/queries.ts';
import { changeSettings } from '../gate/settings.ts';
import { attempt, Badge, ListRow, Section, Switch, useLanguage } from '../ui/index.ts';
import { useMessages } from './messages.ts';
import './sandbox.css';

function CauseAndCure({ cause, cure }: Obstacle) {
  const language = useLanguage();
  return (
    <div className="sandbox-cause">
      {visible(translate(cause, language))} {cure && visible(translate(cure, language))}
    </div>
  );
}

/** Why a connected client's commands are not confined. */
export function UnconfinedClient({ obstacle }: { obstacle?: Obstacle }) {
  const t = useMessages();
  if (!obstacle) return null;
  return (
    <div className="sandbox-unconfined">
      <strong>{t('unconfinedClient')}</strong>
      <CauseAndCure {...obstacle} />
    </div>
  );
}

export function SandboxSettings({ isOn }: { isOn: boolean }) {
  const t = useMessages();
  const status = useLive(API.sandbox.status, ['settings']).data;
  return (
    <Section title={t('title')}>
      <ul className="ui-list">
        <ListRow title={t('switch')} detail={t('switchNote')}>
          <Switch
            aria-label={t('switch')}
            isSelected={isOn}
            onChange={(sandbox) => attempt(() => changeSettings({ sandbox }))}
          />
        </ListRow>
        {status && (
          <ListRow
            title={t('selfTest')}
            detail={status.cause ? <CauseAndCure cause={status.cause} cure={status.cure} /> : t('holdsNote')}
          >
            <Badge tone={status.holds ? 'allow' : 'ask'} icon={status.holds ? Check : TriangleAlert}>
              {t(status.holds ? 'holds' : 'fails')}
            </Badge>
          </ListRow>
        )}
      </ul>
    </Section>
  );
}
