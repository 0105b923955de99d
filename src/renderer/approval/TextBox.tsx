import { useMessages } from './messages.ts';
import { usePortion } from './use-portion.tsx';
import { VisibleText } from './VisibleText.tsx';

const FIRST_CHARACTERS = 20_000;
const SHORT_TEXT_LINES = 6;

/** Says how long a long text is, since blank lines could push its end out of sight. */
export function TextBox({ text, label }: { text: string; label: string }) {
  const t = useMessages();
  const { shown, more } = usePortion(text.length, FIRST_CHARACTERS);
  const count = text.split('\n').length;
  return (
    <div>
      <div className="approval-box approval-text" role="group" aria-label={label} tabIndex={0}>
        <VisibleText text={text.slice(0, shown)} />
        {more}
      </div>
      {count > SHORT_TEXT_LINES && <p className="approval-hint approval-length">{t('lines', { count })}</p>}
    </div>
  );
}
