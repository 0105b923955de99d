import { History } from 'lucide-react';
import type { RememberedAnswer } from '../../shared/rule.ts';
import { visible } from '../../shared/visible.ts';
import { VisibleText } from '../approval/VisibleText.tsx';
import { api } from '../gate/connection.ts';
import { useAgents, useProjects } from '../gate/lists.ts';
import { attempt, Button, Empty, ResultBadge, TimeLeft, toast, TypeIcon, useWords } from '../ui/index.ts';
import { useMessages } from './messages.ts';

export function RememberedList({ answers }: { answers: RememberedAnswer[] }) {
  const [t, words] = [useMessages(), useWords()];
  const [agents, projects] = [useAgents().data?.beings, useProjects().data?.projects];
  if (answers.length === 0)
    return (
      <Empty icon={History} title={t('noRemembered')}>
        {t('noRememberedNext')}
      </Empty>
    );

  function scopeOf({ beingId, projectId, folder, access, exact }: RememberedAnswer) {
    const agent = agents?.find(({ id }) => id === beingId)?.name;
    const place = folder ?? projects?.find(({ id }) => id === projectId)?.name;
    const parts = [agent, place && t('inPlace', { place }), access && words(`access.${access}`), exact && t('exactly')];
    return visible(parts.filter(Boolean).join(' · '));
  }

  const keep = (id: string) => api('POST', `/api/remembered/${id}/keep`).then(() => toast(t('kept')));
  const revoke = (id: string) => api('DELETE', `/api/remembered/${id}`).then(() => toast(t('revoked')));
  return (
    <>
      <ul className="ui-list">
        {answers.map((answer) => (
          <li key={answer.id}>
            <TypeIcon type={answer.permissionType} />
            <div className="grow">
              <VisibleText text={answer.resourcePrefix} />
              <div className="ui-hint">
                {scopeOf(answer)} · <TimeLeft until={answer.expiresAt} />
              </div>
            </div>
            <div className="row">
              <ResultBadge result={answer.result} asRule />
              <Button onPress={() => attempt(() => keep(answer.id))}>{t('keep')}</Button>
              <Button onPress={() => attempt(() => revoke(answer.id))}>{words('revoke')}</Button>
            </div>
          </li>
        ))}
      </ul>
      <p className="ui-hint">{t('rememberedNote')}</p>
    </>
  );
}
