import { Box, PackageOpen } from 'lucide-react';
import { confinementSentence, whyOutside } from '../../shared/confinement-words.ts';
import type { Confinement } from '../../shared/confinement.ts';
import type { EffectTrace } from '../../shared/decision.ts';
import { msg, translate } from '../../shared/messages/index.ts';
import { VisibleText } from '../approval/VisibleText.tsx';
import { useLanguage } from '../ui/messages.ts';
import { useMessages } from './messages.ts';
import './confinement.css';

/** The causes for which only this command runs outside the sandbox, while the agent's others are confined. */
const LEAVING: Confinement['cause'][] = ['needs_outside', 'other_folder', 'asked'];

interface Props {
  confinement?: Confinement;
  effects?: readonly EffectTrace[];
  /** The person is about to allow it. */
  isQuestion?: boolean;
}

/** Says whether a command is confined, and if not, why. */
export function ConfinementNote({ confinement, effects, isQuestion }: Props) {
  const [t, language] = [useMessages(), useLanguage()];
  if (!confinement) return null;
  const { isConfined, cause, claim } = confinement;
  const Icon = isConfined ? Box : PackageOpen;
  const sentence =
    isQuestion && LEAVING.includes(cause)
      ? msg('confinement.willRunOutside', { why: whyOutside(cause, effects) })
      : confinementSentence(confinement, effects);
  return (
    <div className="confinement" data-leaves={LEAVING.includes(cause)}>
      <Icon size={15} aria-hidden />
      <div>
        <VisibleText text={translate(sentence, language)} isProse />
        {claim && (
          <div>
            {t('claim')}{' '}
            <q>
              <VisibleText text={claim} isProse />
            </q>
          </div>
        )}
      </div>
    </div>
  );
}

/** The same as an icon, for a row of a list. */
export function ConfinementMark({ confinement, effects }: Props) {
  const [t, language] = [useMessages(), useLanguage()];
  if (!confinement) return null;
  const Icon = confinement.isConfined ? Box : PackageOpen;
  return (
    <span
      className="confinement-mark"
      data-leaves={LEAVING.includes(confinement.cause)}
      title={translate(confinementSentence(confinement, effects), language)}
    >
      <Icon size={15} aria-hidden />
      <span>{t(confinement.isConfined ? 'confined' : 'notConfined')}</span>
    </span>
  );
}
