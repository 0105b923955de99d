import { sentenceOf } from '../../shared/messages/explanation.ts';
import { translate } from '../../shared/messages/index.ts';
import type { Finding, ScanReport } from '../../shared/scan.ts';
import { visible } from '../../shared/visible.ts';
import { Badge, ListRow, Notice, ResultBadge, useLanguage, useWords } from '../ui/index.ts';
import { useMessages } from './messages.ts';
import { Proposals } from './Proposals.tsx';

function Findings({ title, findings, isOpen }: { title: string; findings: Finding[]; isOpen?: boolean }) {
  const [t, words, language] = [useMessages(), useWords(), useLanguage()];
  if (findings.length === 0) return null;
  return (
    <details open={isOpen}>
      <summary>{title}</summary>
      <ul className="ui-list">
        {findings.map((finding, index) => (
          <ListRow key={index} title={<code>{visible(finding.resource)}</code>} detail={sentenceOf(finding, language)}>
            {finding.sensitive && <Badge tone="ask">{words(`sensitivity.${finding.sensitive}`)}</Badge>}
            {finding.result === 'Denied' && <ResultBadge result="Denied" />}
            <span className="muted">{t('times', { times: finding.times.toLocaleString(language) })}</span>
          </ListRow>
        ))}
      </ul>
    </details>
  );
}

function Figures({ report }: { report: ScanReport }) {
  const [t, language] = [useMessages(), useLanguage()];
  const tones = { calls: undefined, riskyCalls: 'ask', questions: undefined, questionsLeft: 'allow' };
  const hasProposals = report.projects.length + report.rules.length > 0;
  const names = (Object.keys(tones) as (keyof typeof tones)[]).filter(
    (name) => hasProposals || name !== 'questionsLeft',
  );
  return (
    <dl className="scan-figures">
      {names.map((name) => (
        <div key={name} className="ui-card" data-tone={tones[name]}>
          <dt className="muted">{t(name)}</dt>
          <dd>{report[name].toLocaleString(language)}</dd>
        </div>
      ))}
    </dl>
  );
}

export function ScanResult({ report }: { report: ScanReport }) {
  const [t, language] = [useMessages(), useLanguage()];
  const { calls, days, isCut, unreadCalls, skipped, questions, questionsLeft } = report;
  return (
    <>
      {calls === 0 ? <Notice>{t('empty', { days })}</Notice> : <Figures report={report} />}
      {isCut && <Notice>{t('cut')}</Notice>}
      <Proposals report={report} />
      <Findings title={t('risky')} findings={report.risky} isOpen />
      <Findings title={t('asked')} findings={report.asked} />
      {questionsLeft !== questions && <Findings title={t('stillAsked')} findings={report.stillAsked} />}
      {skipped.length > 0 && (
        <details>
          <summary>{t('skipped', { amount: skipped.length })}</summary>
          <ul className="ui-list">
            {skipped.map(({ file, cause }) => (
              <ListRow key={file} title={<code>{visible(file)}</code>} detail={visible(translate(cause, language))} />
            ))}
          </ul>
        </details>
      )}
      {unreadCalls > 0 && <p className="ui-hint">{t('unread', { count: unreadCalls })}</p>}
    </>
  );
}
