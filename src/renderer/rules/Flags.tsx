import { EyeOff, TriangleAlert } from 'lucide-react';
import type { Narrower, ReviewedRule, RuleFlags } from '../../shared/rule-review.ts';
import { Badge, Button, Notice, useWords } from '../ui/index.ts';
import { useMessages } from './messages.ts';
import { shortened } from './text.ts';

export const isFlagged = ({ flags }: ReviewedRule) => Object.values(flags).some(Boolean);

export function FlagBadges({ flags }: { flags: RuleFlags }) {
  const [t, words] = [useMessages(), useWords()];
  return (
    <>
      {flags.unreadable && (
        <Badge tone="deny" icon={TriangleAlert}>
          {t('flag.unreadable')}
        </Badge>
      )}
      {(flags.broad ?? flags.narrower) && (
        <Badge tone="ask" icon={TriangleAlert}>
          {t('flag.broad')}
        </Badge>
      )}
      {flags.shadowedBy && (
        <Badge tone="ask" icon={EyeOff}>
          {t('flag.shadowed')}
        </Badge>
      )}
      {flags.expired && <Badge>{words('expired')}</Badge>}
    </>
  );
}

interface NoticeProps {
  flags: RuleFlags;
  onMove?: (position: number) => void;
  onNarrow?: (narrower: Narrower) => void;
}

/** Each flag as a sentence that says what to do about it. */
export function FlagNotices({ flags, onMove, onNarrow }: NoticeProps) {
  const [t, words] = [useMessages(), useWords()];
  const { unreadable, broad, narrower, shadowedBy: by, expired } = flags;
  return (
    <>
      {unreadable && <Notice tone="deny">{t('unreadable', { why: shortened(unreadable) })}</Notice>}
      {broad && !narrower && <Notice tone="ask">{t(`broad.${broad}`)}</Notice>}
      {narrower && (
        <Notice tone="ask" action={onNarrow && <Button onPress={() => onNarrow(narrower)}>{t('narrow')}</Button>}>
          {t(`narrower.${narrower.only && narrower.only !== 'local-work' ? narrower.only : 'action'}`, {
            prefix: shortened(narrower.resourcePrefix),
          })}
        </Notice>
      )}
      {by && (
        <Notice tone="ask" action={onMove && <Button onPress={() => onMove(by.position)}>{t('moveAbove')}</Button>}>
          {t('shadowedBy', {
            position: by.position,
            verb: words(`verb.${by.result}`),
            prefix: shortened(by.resourcePrefix),
          })}
        </Notice>
      )}
      {expired && <Notice>{t('expiredNext')}</Notice>}
    </>
  );
}
