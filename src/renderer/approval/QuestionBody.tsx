import type { ReactNode } from 'react';
import { API } from '../../shared/api/index.ts';
import type { Approval, RequestQuestion } from '../../shared/approval.ts';
import { explanationIn } from '../../shared/messages/explanation.ts';
import { translate } from '../../shared/messages/index.ts';
import { useLive } from '../gate/queries.ts';
import { ConfinementNote } from '../sandbox/Confinement.tsx';
import { useLanguage } from '../ui/messages.ts';
import { useWords } from '../ui/words.ts';
import { ChangeDiff } from './ChangeDiff.tsx';
import { EffectList } from './EffectList.tsx';
import { useMessages } from './messages.ts';
import { QuestionFacts } from './QuestionFacts.tsx';
import { scopeLabel } from './scope-label.ts';
import { TextBox } from './TextBox.tsx';
import { VisibleText } from './VisibleText.tsx';

type OfKind<Kind> = Extract<Approval, { kind: Kind }>;
type Named = { id: string; name: string };

function Fact({ name, children }: { name: string; children: ReactNode }) {
  return (
    <>
      <dt>{name}</dt>
      <dd>{children}</dd>
    </>
  );
}

function Claim({ text }: { text?: string }) {
  const t = useMessages();
  if (!text) return null;
  return (
    <Fact name={t('claim')}>
      <q>
        <VisibleText text={text} isProse />
      </q>{' '}
      <span className="approval-hint">{t('claimCaveat')}</span>
    </Fact>
  );
}

function RunningCommandFacts({ question: { runningCommand, resolvedName } }: { question: RequestQuestion }) {
  const t = useMessages();
  if (runningCommand === undefined) return null;
  return (
    <>
      {resolvedName && (
        <Fact name={t('resolvedName')}>
          <VisibleText text={resolvedName} />
        </Fact>
      )}
      <Fact name={t('runningCommand')}>
        <TextBox text={runningCommand} label={t('runningCommand')} />
      </Fact>
    </>
  );
}

function RequestBody({ question }: { question: RequestQuestion }) {
  const t = useMessages();
  const language = useLanguage();
  const { resource, effects, changes, details, cwd, claimMessage } = question;
  const claim = claimMessage ? translate(claimMessage, language, question.claim) : question.claim;
  return (
    <>
      <TextBox text={resource} label={t('request')} />
      <ConfinementNote confinement={question.confinement} effects={effects} isQuestion />
      <EffectList effects={effects} request={resource} />
      <QuestionFacts facts={question.facts} />
      {changes?.map((change, index) => (
        <ChangeDiff key={index} change={change} />
      ))}
      {details && <TextBox text={details} label={t('details')} />}
      {(cwd ?? claim ?? question.runningCommand) && (
        <dl className="approval-facts">
          <RunningCommandFacts question={question} />
          {cwd && (
            <Fact name={t('folder')}>
              <VisibleText text={cwd} />
            </Fact>
          )}
          <Claim text={claim === question.confinement?.claim ? undefined : claim} />
        </dl>
      )}
    </>
  );
}

function ProposalBody({ approval: { rule, claim, companyId } }: { approval: OfKind<'proposal'> }) {
  const t = useMessages();
  const words = useWords();
  const language = useLanguage();
  const projects = useLive(API.projects.list, ['projects'], { companyId }).data?.projects;
  const agents = useLive(API.agents.list, ['agents'], { companyId }).data?.beings;
  const nameIn = (list: Named[] | undefined, id: string) => list?.find((each) => each.id === id)?.name ?? id;
  const who = rule.beingId ? nameIn(agents, rule.beingId) : t('everyAgent');
  const sparesCurators = rule.result === 'Allowed' && !rule.coversCurators;
  return (
    <>
      <TextBox
        text={scopeLabel(rule, rule.projectId ? nameIn(projects, rule.projectId) : undefined, t)}
        label={t('request')}
      />
      <dl className="approval-facts">
        <Fact name={t('proposedResult')}>
          <strong>{t(`propose${rule.result}`)}</strong>
        </Fact>
        <Fact name={t('kind')}>{words(`type.${rule.permissionType}`)}</Fact>
        <Fact name={t('appliesTo')}>
          <VisibleText text={sparesCurators ? t('notCurators', { who }) : who} isProse />
        </Fact>
        <Fact name={t('until')}>{rule.expiresAt ? new Date(rule.expiresAt).toLocaleString(language) : t('noEnd')}</Fact>
        {rule.description && (
          <Fact name={t('description')}>
            <VisibleText text={rule.description} isProse />
          </Fact>
        )}
        <Claim text={claim} />
      </dl>
      {rule.enabled === false && <p className="approval-hint">{t('switchedOff')}</p>}
    </>
  );
}

function AdministrationBody({ approval: { summary, route, details } }: { approval: OfKind<'administration'> }) {
  const t = useMessages();
  return (
    <>
      <strong>{explanationIn(useLanguage(), { explanation: summary })}</strong>
      <TextBox text={route} label={t('request')} />
      {details && <TextBox text={details} label={t('details')} />}
      <p className="approval-notice">{t('administrationWarning')}</p>
    </>
  );
}

export function QuestionBody({ approval }: { approval: Approval }) {
  if (approval.kind === 'request') return <RequestBody question={approval} />;
  return approval.kind === 'proposal' ? (
    <ProposalBody approval={approval} />
  ) : (
    <AdministrationBody approval={approval} />
  );
}
