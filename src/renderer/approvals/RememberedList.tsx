import { History } from 'lucide-react';
import { API } from '../../shared/api/index.ts';
import { QUIET_MS } from '../../shared/dialog.ts';
import type { RememberedAnswer } from '../../shared/rule.ts';
import { titleText } from '../../shared/session-words.ts';
import { visible } from '../../shared/visible.ts';
import { useMay } from '../access/data.ts';
import { VisibleText } from '../approval/VisibleText.tsx';
import { api } from '../gate/connection.ts';
import { useAgents, useProjects } from '../gate/lists.ts';
import {
  Button,
  Empty,
  Notice,
  ResultBadge,
  TimeLeft,
  toast,
  TypeIcon,
  useAction,
  useLanguage,
  useWords,
} from '../ui/index.ts';
import { useMessages } from './messages.ts';

export function RememberedList({ answers }: { answers: RememberedAnswer[] }) {
  const [t, words, language] = [useMessages(), useWords(), useLanguage()];
  const [agents, projects] = [useAgents().data?.beings, useProjects().data?.projects];
  // Stay disabled briefly, so that a double click cannot hit the row that moves up.
  const change = useAction(async (call: Promise<unknown>, outcome: string) => {
    await call;
    toast(outcome);
    await new Promise((rested) => setTimeout(rested, QUIET_MS));
  });
  const maySave = useMay('rules:manage');
  if (answers.length === 0)
    return (
      <Empty icon={History} title={t('noRemembered')}>
        {t('noRememberedNext')}
      </Empty>
    );

  function scopeOf({ beingId: agentId, projectId, folder, access, exact, only, once }: RememberedAnswer) {
    const agent = agents?.find(({ id }) => id === agentId)?.name;
    const place = folder ?? projects?.find(({ id }) => id === projectId)?.name;
    const parts = [
      agent,
      place && t('inPlace', { place }),
      access && words(`access.${access}`),
      exact && t(once ? 'once' : 'exactly'),
      only && words(`only.${only}`),
    ];
    return visible(parts.filter(Boolean).join(' · '));
  }

  const keep = (id: string) => change.run(api(API.approvals.keep, { params: { id } }), t('kept'));
  const revoke = (id: string) => change.run(api(API.approvals.forget, { params: { id } }), t('revoked'));
  return (
    <>
      <ul className="ui-list">
        {answers.map((answer) => (
          <li key={answer.id}>
            <TypeIcon type={answer.permissionType} />
            <div className="grow">
              <VisibleText text={answer.resourcePrefix} />
              <div className="ui-hint">
                {scopeOf(answer)} ·{' '}
                {answer.session ? (
                  t('forSession', { session: titleText(answer.session, language) })
                ) : (
                  <TimeLeft until={answer.expiresAt} />
                )}
              </div>
            </div>
            <div className="row">
              <ResultBadge result={answer.result} asRule />
              {maySave && !answer.once && !answer.session && (
                <Button isPending={change.isPending} onPress={() => keep(answer.id)}>
                  {t('keep')}
                </Button>
              )}
              <Button isPending={change.isPending} onPress={() => revoke(answer.id)}>
                {words('revoke')}
              </Button>
            </div>
          </li>
        ))}
      </ul>
      {change.error && <Notice tone="deny">{change.error}</Notice>}
      <p className="ui-hint">{t('rememberedNote')}</p>
    </>
  );
}
