import { HIDDEN_CHARACTER, visible } from '../../shared/visible.ts';
import './parts.css';

const HIDDEN_RUN = new RegExp(`((?:${HIDDEN_CHARACTER.source})+)`, 'u');

/** An agent's text in the order that it was written, with its hidden characters spelled out and marked. */
export function VisibleText({ text, isProse }: { text: string; isProse?: boolean }) {
  return (
    <span className={isProse ? 'visible-prose' : 'visible-code'}>
      {text.split(HIDDEN_RUN).map((part, index) => (index % 2 === 0 ? part : <mark key={index}>{visible(part)}</mark>))}
    </span>
  );
}
