import { GripVertical } from 'lucide-react';
import { readable } from '../../shared/gifts.ts';
import type { ReviewedRule } from '../../shared/rule-review.ts';
import type { RuleInput } from '../../shared/rule.ts';
import { Badge, RelativeTime, ResultBadge, TimeLeft, TypeIcon, useLanguage, useWords } from '../ui/index.ts';
import { FlagBadges } from './Flags.tsx';
import { useMessages } from './messages.ts';
import { shortened } from './text.ts';

/** The limits on a rule's prefix. */
export function PrefixLimits({ rule: { access, exact, wildcards, only, outside } }: { rule: RuleInput }) {
  const [t, words] = [useMessages(), useWords()];
  return (
    <>
      {access && <Badge>{words(`access.${access}`)}</Badge>}
      {exact && <Badge>{t('exact')}</Badge>}
      {wildcards && <Badge>{t('wildcards')}</Badge>}
      {only && <Badge>{words(`only.${only}`)}</Badge>}
      {outside && <Badge tone="ask">{t('outside')}</Badge>}
    </>
  );
}

interface Props {
  rule: ReviewedRule;
  names: ReadonlyMap<string, string>;
}

/** A rule's agent, place and expiry. */
export function Reach({ rule, names }: Props) {
  const t = useMessages();
  const { beingId, projectId, folder, expiresAt } = rule;
  const parts = [
    beingId ? names.get(beingId) : t('everyAgent'),
    projectId && names.get(projectId),
    folder && shortened(folder),
    rule.result === 'Allowed' && !rule.coversCurators && t('notCurators'),
  ];
  return (
    <>
      {parts.filter(Boolean).join(' · ')}
      {expiresAt && !rule.flags.expired && (
        <>
          {' · '}
          <TimeLeft until={expiresAt} />
        </>
      )}
    </>
  );
}

export function RuleCells({ rule, names }: Props) {
  const [t, language] = [useMessages(), useLanguage()];
  return (
    <>
      <span role="gridcell" className="place">
        <GripVertical aria-hidden />
        {rule.position}
      </span>
      <span role="gridcell">
        {rule.enabled ? <ResultBadge result={rule.result} asRule /> : <Badge>{t('off')}</Badge>}
      </span>
      <span role="gridcell" className="subject">
        <TypeIcon type={rule.permissionType} />
        <code className="truncate">{shortened(readable(rule.permissionType, rule.resourcePrefix, language))}</code>
        <PrefixLimits rule={rule} />
        <span className="note truncate muted">{rule.description && `· ${shortened(rule.description)}`}</span>
        <FlagBadges flags={rule.flags} />
      </span>
      <span role="gridcell" className="reach truncate muted">
        <Reach rule={rule} names={names} />
      </span>
      <span role="gridcell" className="hits muted">
        {rule.hits.toLocaleString(language)}
      </span>
      <span role="gridcell" className="used truncate muted">
        <RelativeTime at={rule.lastUsedAt} />
      </span>
    </>
  );
}
