import { Check, CircleHelp, X } from 'lucide-react';
import type { EffectTrace, Opinion } from '../../shared/decision.ts';
import { readable } from '../../shared/gifts.ts';
import { sentenceOf, labelOf } from '../../shared/messages/explanation.ts';
import { visible } from '../../shared/visible.ts';
import { useLanguage } from '../ui/messages.ts';
import { timeLeftOf } from '../ui/durations.ts';
import { useWords } from '../ui/words.ts';
import { useMessages, type Words } from './messages.ts';
import { usePortion } from './use-portion.tsx';
import { VisibleText } from './VisibleText.tsx';

const ICONS = { Allowed: Check, AskUser: CircleHelp, Denied: X };
const OPENING = { characters: 200, lines: 2 };

function deciderOf(opinion: Opinion, t: Words, language: string): string | undefined {
  const label = labelOf(opinion, language);
  switch (opinion.source) {
    case 'rule':
      return t('byRule', { label });
    case 'pack':
      return t('byPack', { label });
    case 'script':
      return label ? `${t('byScript')}: ${label}` : t('byScript');
    case 'remembered':
      return t('byRemembered');
    case 'command':
      return t('byCommand');
    case 'sandbox':
      return t('bySandbox');
    case 'self_protection':
      return t('bySelfProtection');
    case 'tool_permission':
      return t('byToolPermission');
    case 'authorize':
      return label;
    case 'sensitivity':
    case 'default':
      return undefined;
  }
}

/** Truncates a long resource at first, so that the effects after it stay visible. */
function Resource({ text }: { text: string }) {
  const opening = text.slice(0, OPENING.characters).split('\n', OPENING.lines).join('\n');
  const { shown, more } = usePortion(text.length, opening.length, text.length);
  return (
    <span>
      <VisibleText text={text.slice(0, shown)} />
      {more}
    </span>
  );
}

/** One effect and its verdict, as an item of a list with the class `effect-list`. */
export function EffectRow({ effect, isNamedAbove }: { effect: EffectTrace; isNamedAbove?: boolean }) {
  const t = useMessages();
  const words = useWords();
  const language = useLanguage();
  const { result, decidedBy, sensitive, onceOnly } = effect;
  const Icon = ICONS[result];
  const leftMs = decidedBy.expiresAt ? Date.parse(decidedBy.expiresAt) - Date.now() : 0;
  const isSelfEvident = result === 'Allowed' && effect.permissionType === 'CommandLine';
  const decider = deciderOf(decidedBy, t, language);
  const remarks = [
    !(isSelfEvident && decider) && sentenceOf(effect, language),
    decider,
    leftMs > 0 && timeLeftOf(leftMs, words),
  ];
  return (
    <li className="effect-row" data-result={result}>
      <Icon size={15} role="img" aria-label={words(`result.${result}`)} />
      {!isNamedAbove && <Resource text={readable(effect.permissionType, effect.resource, language)} />}
      <span className="effect-remarks">
        {sensitive && <strong className="effect-flag">{words(`sensitivity.${sensitive}`)}</strong>}
        {onceOnly && <strong className="effect-flag">{t('onceOnly')}</strong>}
        {visible(remarks.filter(Boolean).join(' · '))}
      </span>
    </li>
  );
}
