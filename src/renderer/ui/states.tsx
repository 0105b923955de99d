import { CircleCheck, CloudAlert, Info, LoaderCircle, TriangleAlert, type LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Live } from '../gate/queries.ts';
import type { Tone } from './Badge.tsx';
import { Button } from './Button.tsx';
import { useWords } from './words.ts';

interface EmptyProps {
  icon: LucideIcon;
  title: string;
  /** What to do next. */
  children: ReactNode;
  action?: ReactNode;
}

export function Empty({ icon: Icon, title, children, action }: EmptyProps) {
  return (
    <div className="ui-state">
      <Icon aria-hidden className="emblem" />
      <strong>{title}</strong>
      <p className="muted">{children}</p>
      {action && <div className="row">{action}</div>}
    </div>
  );
}

function Failed({ error, onRetry }: { error: string; onRetry: () => void }) {
  const words = useWords();
  return (
    <Empty icon={CloudAlert} title={words('failed')} action={<Button onPress={onRetry}>{words('retry')}</Button>}>
      <span role="alert">{error}</span>
    </Empty>
  );
}

export function Loading() {
  return (
    <div className="ui-state loading" role="status" aria-label={useWords()('loading')}>
      <LoaderCircle aria-hidden />
    </div>
  );
}

/** Shows what `useLive` fetched, or that it is loading, or why it failed. */
export function Loaded<Data>({ live, children }: { live: Live<Data>; children: (data: Data) => ReactNode }) {
  if (live.error) return <Failed error={live.error} onRetry={live.reload} />;
  return live.data === undefined ? <Loading /> : children(live.data);
}

const NOTICE_ICONS = { neutral: Info, accent: Info, allow: CircleCheck, ask: TriangleAlert, deny: TriangleAlert };

export function Notice({
  tone = 'neutral',
  action,
  children,
}: {
  tone?: Tone;
  action?: ReactNode;
  children: ReactNode;
}) {
  const Icon = NOTICE_ICONS[tone];
  return (
    <div className="ui-notice" data-tone={tone} role={tone === 'deny' ? 'alert' : 'status'}>
      <Icon aria-hidden />
      <div className="grow">{children}</div>
      {action}
    </div>
  );
}
