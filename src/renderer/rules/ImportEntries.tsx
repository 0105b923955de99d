import { useState } from 'react';
import { msg, translate } from '../../shared/messages/index.ts';
import type { ImportEntry, ImportPlan } from '../../shared/rule-import.ts';
import { visible } from '../../shared/visible.ts';
import { Badge, Button, Notice, ResultBadge, Section, TypeIcon, useLanguage } from '../ui/index.ts';
import { useEditorMessages } from './editor-messages.ts';
import { useMessages } from './messages.ts';
import { PrefixLimits } from './RuleCells.tsx';
import { shortened } from './text.ts';

const PAGE_ENTRIES = 100;

function Entry({
  entry: { file, line, source, restricts, rule, note, detail, shadowedBy, broad },
}: {
  entry: ImportEntry;
}) {
  const [t, list, language] = [useEditorMessages(), useMessages(), useLanguage()];
  return (
    <li>
      {rule && <ResultBadge result={rule.result} asRule />}
      <div className="grow">
        <div className="row">
          {rule && <TypeIcon type={rule.permissionType} />}
          <code>{shortened(rule?.resourcePrefix ?? source)}</code>
          {rule && <PrefixLimits rule={rule} />}
          {!rule && restricts && <Badge tone="deny">{t('notEnforced')}</Badge>}
        </div>
        {note && (
          <p className="ui-hint">
            {translate(msg(`importNote.${note}`), language)} {detail && <code>{shortened(detail)}</code>}
          </p>
        )}
        {shadowedBy && (
          <p className="ui-hint warning">
            {t('importShadowed', { position: shadowedBy.position, prefix: shortened(shadowedBy.resourcePrefix) })}
          </p>
        )}
        {file && <p className="ui-hint import-file">{visible(file)}</p>}
        {broad && <p className="ui-hint warning">{list(`broad.${broad}`)}</p>}
      </div>
      <span className="ui-hint">{t('line', { line })}</span>
    </li>
  );
}

const needsCare = ({ shadowedBy, broad, note }: ImportEntry) => Number(Boolean(shadowedBy ?? broad ?? note));

/** The entries that have one status. */
function ImportEntries({ status, entries }: { status: ImportEntry['status']; entries: ImportEntry[] }) {
  const t = useEditorMessages();
  const [limit, setLimit] = useState(status === 'present' ? 0 : PAGE_ENTRIES);
  const own = entries.filter((entry) => entry.status === status);
  if (own.length === 0) return null;
  // Put warnings first, so that truncating a long list does not hide them.
  const ordered = own.length > PAGE_ENTRIES ? own.toSorted((a, b) => needsCare(b) - needsCare(a)) : own;
  return (
    <Section title={t(`group.${status}`, { amount: own.length })}>
      {limit > 0 && (
        <ul className="ui-list import-entries">
          {ordered.slice(0, limit).map((entry, index) => (
            <Entry key={index} entry={entry} />
          ))}
        </ul>
      )}
      {own.length > limit && (
        <Button onPress={() => setLimit(limit + PAGE_ENTRIES)}>{t('showMore', { amount: own.length - limit })}</Button>
      )}
    </Section>
  );
}

/** What an import would do, with the entries that it leaves out first. */
export function ImportPreview({ plan: { entries } }: { plan: ImportPlan }) {
  const t = useEditorMessages();
  const lost = entries.filter(({ status, restricts }) => status === 'left_out' && restricts).length;
  return (
    <>
      {lost > 0 && <Notice tone="ask">{t('lost', { count: lost })}</Notice>}
      {!entries.some(({ status }) => status === 'new') && <Notice>{t('importNothing')}</Notice>}
      {(['left_out', 'new', 'present'] as const).map((status) => (
        <ImportEntries key={status} status={status} entries={entries} />
      ))}
    </>
  );
}
