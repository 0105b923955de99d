import type { EffectTrace } from '../../shared/decision.ts';
import { EffectRow } from './EffectRow.tsx';
import { dangerousFirst } from './dangerous-first.ts';
import { useMessages } from './messages.ts';
import { usePortion } from './use-portion.tsx';

const SHORT_LIST = 6;
const FIRST_ROWS = 50;

function Rows({ effects, label, isNamedAbove }: { effects: EffectTrace[]; label: string; isNamedAbove?: boolean }) {
  const { shown, more } = usePortion(effects.length, FIRST_ROWS);
  return (
    <>
      <ul className="effect-list" aria-label={label}>
        {effects.slice(0, shown).map((effect, index) => (
          <EffectRow key={index} effect={effect} isNamedAbove={isNamedAbove} />
        ))}
      </ul>
      {more}
    </>
  );
}

/** A short list keeps the request's order. A long one puts dangerous effects first and collapses the allowed ones. */
export function EffectList({ effects, request }: { effects: EffectTrace[]; request?: string }) {
  const t = useMessages();
  const isNamedAbove = effects.every(({ resource }) => resource === request);
  if (effects.length <= SHORT_LIST) return <Rows effects={effects} label={t('effects')} isNamedAbove={isNamedAbove} />;

  const allowed = effects.filter(({ result }) => result === 'Allowed');
  const open = dangerousFirst(effects.filter(({ result }) => result !== 'Allowed'));
  const allowedLabel = t('alreadyAllowed', { count: allowed.length });
  return (
    <div>
      <Rows effects={open} label={t('effects')} />
      {allowed.length > 0 && (
        <details className="approval-fold">
          <summary>{allowedLabel}</summary>
          <Rows effects={allowed} label={allowedLabel} />
        </details>
      )}
    </div>
  );
}
