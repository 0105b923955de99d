import { Link } from 'wouter';
import { API } from '../../shared/api/index.ts';
import { VisibleText } from '../approval/VisibleText.tsx';
import { api } from '../gate/connection.ts';
import type { Directory } from '../gate/directory.ts';
import { useLive } from '../gate/queries.ts';
import { attempt, Button, Notice, useLanguage, useWords } from '../ui/index.ts';
import { useMessages } from './messages.ts';
import { newRuleLink } from './rule-links.ts';

/** "You allowed this 14 times: make it a rule?" One at a time, the most frequent first. */
export function Offer({ names }: Pick<Directory, 'names'>) {
  const [t, words, language] = [useMessages(), useWords(), useLanguage()];
  const offer = useLive(API.audit.offers, ['audit']).data?.offers[0];
  if (!offer) return null;
  const { beingId, scope, agentName, count } = offer;
  const place = names.get(scope.projectId ?? '') ?? scope.folder;
  const actions = (
    <div className="row" data-row={JSON.stringify([beingId, scope])}>
      <Link
        className="ui-button plain"
        href={newRuleLink({ ...scope, beingId, result: 'Allowed', coversCurators: true })}
      >
        {t('offerAccept')}
      </Link>
      <Button variant="quiet" onPress={() => attempt(() => api(API.audit.dismissOffer, { body: { beingId, scope } }))}>
        {t('offerDismiss')}
      </Button>
    </div>
  );
  return (
    <div className="offer">
      <Notice tone="accent" action={actions}>
        <strong>{t('offer', { amount: count.toLocaleString(language) })}</strong>
        <div className="truncate">
          <VisibleText text={scope.resourcePrefix} />
          <VisibleText
            text={['', scope.access && words(`access.${scope.access}`), agentName, place]
              .filter((part) => typeof part === 'string')
              .join(' · ')}
            isProse
          />
        </div>
      </Notice>
    </div>
  );
}
