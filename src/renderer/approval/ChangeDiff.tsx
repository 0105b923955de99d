import { useState } from 'react';
import type { FileChange } from '../../shared/request.ts';
import { visible } from '../../shared/visible.ts';
import { diffLinesOf } from '../../shared/diff-lines.ts';
import { useMessages } from './messages.ts';
import { usePortion } from './use-portion.tsx';
import { VisibleText } from './VisibleText.tsx';

const FIRST_LINES = 200;

export function ChangeDiff({ change }: { change: FileChange }) {
  const t = useMessages();
  // A question's text never changes, though each refresh of the list brings a new copy of it.
  const [lines] = useState(() => diffLinesOf(change));
  const { shown, more } = usePortion(lines.length, FIRST_LINES);
  const unshown = change.replacesUnshown;
  const count = (sign: string) => lines.filter((line) => line.sign === sign).length;
  return (
    <div className="approval-box diff" role="group" aria-label={t('changesTo', { path: visible(change.path) })}>
      <div className="diff-head">
        <VisibleText text={change.path} />
        <span data-sign="+">+{count('+')}</span>
        <span data-sign="-">−{unshown ? '?' : count('-')}</span>
      </div>
      {unshown && (
        <p className="diff-head">
          {unshown.bytes
            ? t('replacesFile', { size: Math.ceil(unshown.bytes / 1024).toLocaleString() })
            : t('mayReplaceFile')}
        </p>
      )}
      {lines.length === 0 && !unshown && <p className="diff-head approval-hint">{t('noChanges')}</p>}
      {lines.slice(0, shown).map(({ sign, text }, index) => (
        <div key={index} className="diff-line" data-sign={sign}>
          <span>{sign}</span>
          <VisibleText text={text} />
        </div>
      ))}
      {more}
    </div>
  );
}
