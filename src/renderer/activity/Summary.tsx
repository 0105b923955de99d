import { Link } from 'wouter';
import type { SessionDetail } from '../../shared/session.ts';
import { VisibleText } from '../approval/VisibleText.tsx';
import { useApprovals } from '../gate/lists.ts';
import { Badge, Notice, RelativeTime, useLanguage } from '../ui/index.ts';
import { FileList } from './FileList.tsx';
import { useMessages } from './messages.ts';
import { Figure, SessionPlace, STATE_LOOKS, useAmount, useSessionName } from './parts.tsx';
import type { SessionScope } from './scope.ts';
import { clockTime, firstLine, questionOf } from './text.ts';

const FIRST_FILES = 6;
/** A longer title may not fit the page's heading. */
const FITS_A_HEADING = { narrow: 32, wide: 48 };

function Notices({ session, summary }: Omit<SessionDetail, 'timeline'>) {
  const t = useMessages();
  const question = questionOf(session, useApprovals().data?.approvals ?? []);
  const answer = (
    <Link className="ui-button primary" href="/approvals">
      {t('answer')}
    </Link>
  );
  return (
    <>
      {question && (
        <Notice tone="ask" action={answer}>
          <VisibleText text={firstLine(question.resource)} />
        </Notice>
      )}
      {session.state === 'stopped' && <Notice tone="ask">{t('stoppedNote')}</Notice>}
      {summary.lastUndoAt && <Notice tone="accent">{t('undoneNote')}</Notice>}
    </>
  );
}

export function Summary({ session, summary, scope }: Omit<SessionDetail, 'timeline'> & { scope: SessionScope }) {
  const [t, amount, language, nameOf] = [useMessages(), useAmount(), useLanguage(), useSessionName()];
  const { state, title = '', startedAt, activeAt } = session;
  const { changed, commands, hosts, outside } = summary;
  const unconfined = commands.unconfined > 0 && t('unconfined', { amount: amount(commands.unconfined) });
  return (
    <section className="summary stack" aria-label={t('summary')}>
      <div>
        {title.length > FITS_A_HEADING.narrow && (
          <p className="full-title" data-narrow-only={title.length <= FITS_A_HEADING.wide || undefined}>
            {nameOf(session)}
          </p>
        )}
        <div className="row">
          <Badge {...STATE_LOOKS[state]}>{t(`state.${state}`)}</Badge>
          <SessionPlace session={session} />
          <span className="ui-hint">
            {t('started', { time: clockTime(startedAt, language) })} · {t('lastActive')} <RelativeTime at={activeAt} />
            {title && ` · ${t('titleNote')}`}
          </span>
        </div>
      </div>
      <Notices session={session} summary={summary} />
      <ul className="figures">
        <Figure of="files" count={changed.count} />
        <Figure of="commands" count={commands.count} note={unconfined} />
        <Figure of="failed" count={summary.failed} tone="deny" />
        <Figure of="asked" count={session.asked} tone="ask" />
        <Figure of="refused" count={session.refused} tone="deny" />
      </ul>
      {changed.count + hosts.length + outside.length > 0 && (
        <dl className="ui-card">
          {changed.count > 0 && (
            <>
              <dt>{t('changedFiles')}</dt>
              <dd>
                <FileList scope={scope} changed={changed} first={FIRST_FILES} />
              </dd>
            </>
          )}
          {hosts.length > 0 && (
            <>
              <dt>{t('hosts')}</dt>
              <dd>
                <VisibleText text={hosts.join(', ')} />
              </dd>
            </>
          )}
          {outside.length > 0 && (
            <>
              <dt>{t('outside')}</dt>
              <dd>
                {outside.map(({ what }) => (
                  <div key={what} className="one-line">
                    <VisibleText text={firstLine(what)} />
                  </div>
                ))}
              </dd>
            </>
          )}
        </dl>
      )}
    </section>
  );
}
