import { Check } from 'lucide-react';
import { Link } from 'wouter';
import { API } from '../../shared/api/index.ts';
import type { AuditEntry } from '../../shared/audit.ts';
import { msg, translate } from '../../shared/messages/index.ts';
import type { RuleInput } from '../../shared/rule.ts';
import type { RecentRefusal } from '../../shared/sandbox.ts';
import { clipped, visible } from '../../shared/visible.ts';
import { useMessages as useApprovalMessages } from '../approval/messages.ts';
import { scopeLabel } from '../approval/scope-label.ts';
import { VisibleText } from '../approval/VisibleText.tsx';
import { api } from '../gate/connection.ts';
import { useSettings } from '../gate/settings.ts';
import { attempt, Badge, Button, ListRow, RelativeTime, Section, toast, useLanguage } from '../ui/index.ts';
import { useMessages } from './messages.ts';

const COMMAND_LENGTH = 120;

function RefusalRow({ refusal }: { refusal: RecentRefusal }) {
  const [t, scopeWords, language] = [useMessages(), useApprovalMessages(), useLanguage()];
  const { kind, resource, command, agentName, lastAt, times, isAllowed, remedy, rule } = refusal;
  async function allow(body: RuleInput) {
    await api(API.rules.add, { body });
    toast(t('added'));
  }
  const title = (
    <>
      {translate(msg(`confinement.refused.${kind}`), language)} <VisibleText text={resource} />
    </>
  );
  const detail = (
    <>
      <div>
        <VisibleText text={clipped(command, COMMAND_LENGTH)} /> · {visible(agentName)} · <RelativeTime at={lastAt} />
        {times > 1 && ` · ${t('times', { count: times })}`}
      </div>
      {rule && `${t('allows')} ${scopeLabel({ ...rule, projectId: null }, undefined, scopeWords)}`}
      {!rule && !isAllowed && visible(translate(remedy, language))}
    </>
  );
  return (
    <ListRow title={title} detail={detail}>
      {rule && (
        <Button
          aria-label={t('allowNamed', { resource: visible(resource) })}
          onPress={() => attempt(() => allow(rule))}
        >
          {t('allow')}
        </Button>
      )}
      {isAllowed && (
        <Badge tone="allow" icon={Check}>
          {t('allowed')}
        </Badge>
      )}
    </ListRow>
  );
}

export function Refusals({ refusals }: { refusals: RecentRefusal[] }) {
  const t = useMessages();
  return (
    <Section title={t('refused')} description={t(refusals.length > 0 ? 'refusedNote' : 'nothingRefused')}>
      {refusals.length > 0 && (
        <ul className="ui-list sandbox-refusals">
          {refusals.map((refusal) => (
            <RefusalRow key={`${refusal.agentName} ${refusal.kind} ${refusal.resource}`} refusal={refusal} />
          ))}
        </ul>
      )}
    </Section>
  );
}

/** Leads from a refusal in the audit log to its project's page. */
export function RefusalLink({ entry: { result, runningCommand, projectId } }: { entry: AuditEntry }) {
  const [t, isAdmin] = [useMessages(), useSettings((settings) => settings.isAdmin)];
  if (!isAdmin || result !== 'Denied' || !runningCommand || !projectId) return null;
  return <Link href={`/project/${projectId}/sandbox`}>{t('toProject')}</Link>;
}
