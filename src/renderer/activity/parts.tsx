// The small parts that the list of sessions and a session's page share.
import { CircleCheck, CircleQuestionMark, CircleStop, LoaderCircle, OctagonPause, Play } from 'lucide-react';
import { useEffect, useEffectEvent, useState } from 'react';
import { API } from '../../shared/api/index.ts';
import type { SessionLabel } from '../../shared/session-label.ts';
import { placeText, shortId } from '../../shared/session-words.ts';
import type { AgentSession } from '../../shared/session.ts';
import { MINUTE } from '../../shared/time.ts';
import { visible } from '../../shared/visible.ts';
import { api } from '../gate/connection.ts';
import type { Tone } from '../ui/Badge.tsx';
import { attempt, Button, Confirm, useLanguage } from '../ui/index.ts';
import { useMessages } from './messages.ts';

export const STATE_LOOKS = {
  waiting: { tone: 'ask', icon: CircleQuestionMark },
  working: { tone: 'accent', icon: LoaderCircle },
  stopped: { tone: 'deny', icon: OctagonPause },
  finished: { tone: 'neutral', icon: CircleCheck },
} as const;

/** A silent session counts as finished after a while, and no event says so. */
export function useEveryMinute(action: () => void) {
  const tick = useEffectEvent(action);
  useEffect(() => {
    const timer = setInterval(tick, MINUTE);
    return () => clearInterval(timer);
  }, []);
}

export function useSessionName() {
  const t = useMessages();
  return (session: SessionLabel | AgentSession) => {
    if (session.title) return `“${visible(session.title)}”`;
    const hasNoId = 'agent' in session && session.clientSessionId === undefined;
    return hasNoId ? t('noSessionId') : t('untitled', { id: shortId(session.id) });
  };
}

/** For example "Claude Code · shop · main". */
export function SessionPlace({ session }: { session: AgentSession }) {
  const { agent, project, folder } = session;
  const place = placeText({ ...session, project: project ?? (folder ? { name: folder } : undefined) }, useLanguage());
  return <bdi>{[visible(agent.name), place].filter(Boolean).join(' · ')}</bdi>;
}

export function useAmount() {
  const language = useLanguage();
  return (count: number) => count.toLocaleString(language);
}

interface FigureProps {
  of: 'calls' | 'asked' | 'refused' | 'failed' | 'commands' | 'files';
  count: number;
  /** Its colour, unless it is zero. */
  tone?: Tone;
  note?: string | false;
}

export function Figure({ of, count, tone, note }: FigureProps) {
  const [t, amount] = [useMessages(), useAmount()];
  return (
    <li data-tone={count > 0 ? tone : undefined}>
      <strong>{amount(count)}</strong> <span>{t(of, { count })}</span>
      {note && <small>{note}</small>}
    </li>
  );
}

export function StopButton({ session }: { session: AgentSession }) {
  const [t, name] = [useMessages(), useSessionName()(session)];
  const [isConfirming, setIsConfirming] = useState(false);
  const params = { id: session.id };
  if (!session.mayStop) return null;
  if (session.state === 'stopped') {
    const resume = () => attempt(() => api(API.sessions.resume, { params }));
    return (
      <Button icon={Play} aria-label={t('resumeNamed', { name })} onPress={resume}>
        {t('resume')}
      </Button>
    );
  }
  return (
    <>
      <Button icon={CircleStop} aria-label={t('stopNamed', { name })} onPress={() => setIsConfirming(true)}>
        {t('stop')}
      </Button>
      {isConfirming && (
        <Confirm
          title={t('stopTitle')}
          submitLabel={t('stop')}
          onSubmit={() => api(API.sessions.stop, { params })}
          onClose={() => setIsConfirming(false)}
        >
          <p className="activity-confirm">
            <strong>{name}</strong>
            <br />
            <SessionPlace session={session} />
          </p>
          <p className="muted">{t('stopBody')}</p>
        </Confirm>
      )}
    </>
  );
}
