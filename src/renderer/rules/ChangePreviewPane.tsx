import { ArrowRight } from 'lucide-react';
import type { ChangePreview } from '../../shared/rule-review.ts';
import { RelativeTime, ResultBadge, Section, TypeIcon } from '../ui/index.ts';
import { useEditorMessages } from './editor-messages.ts';
import { FlagNotices } from './Flags.tsx';
import { shortened } from './text.ts';

export function Turned({ examined, turned }: Pick<ChangePreview, 'examined' | 'turned'>) {
  const t = useEditorMessages();
  if (turned.length === 0)
    return <p className="muted">{examined === 0 ? t('noHistory') : t('unchanged', { count: examined })}</p>;
  return (
    <>
      <p>{t('turned', { times: turned.reduce((sum, { times }) => sum + times, 0), examined })}</p>
      <ul className="ui-list rule-turned" tabIndex={0} aria-label={t('preview')}>
        {turned.map((each, index) => (
          <li key={index}>
            <TypeIcon type={each.permissionType} />
            <code className="grow truncate">{shortened(each.resource)}</code>
            <span className="ui-hint">
              {each.times > 1 && `${each.times}× · `}
              {each.callerName} · <RelativeTime at={each.lastAt} />
            </span>
            <ResultBadge result={each.before} asRule />
            <ArrowRight role="img" aria-label={t('becomes')} className="muted" />
            <ResultBadge result={each.after} asRule />
          </li>
        ))}
      </ul>
    </>
  );
}

export function ChangePreviewPane({ preview }: { preview?: ChangePreview }) {
  const t = useEditorMessages();
  const above = preview?.placedAbove;
  return (
    <Section title={t('preview')}>
      {preview && <FlagNotices flags={preview.flags} />}
      {above && <p>{t('placedAbove', { position: above.position, prefix: shortened(above.resourcePrefix) })}</p>}
      {preview ? <Turned {...preview} /> : <p className="muted">{t('previewIdle')}</p>}
    </Section>
  );
}
