import type { Approval } from '../../../shared/approval.ts';
import { askerText, subjectOf } from '../../../shared/headline.ts';
import { sessionLine } from '../../../shared/session-words.ts';
import { visible } from '../../../shared/visible.ts';
import { useLanguage } from '../../ui/messages.ts';
import { Countdown } from '../Countdown.tsx';
import { handleCommand } from './view.ts';

const MORE_THAN_A_ROW = 120;

interface Props {
  label: string;
  questions: Approval[];
  isMissed?: boolean;
}

export function QuestionList({ label, questions, isMissed }: Props) {
  const language = useLanguage();
  return (
    <ul className="dialog-list" aria-label={label}>
      {questions.map((approval) => (
        <li key={approval.id}>
          <button type="button" onClick={() => handleCommand({ action: 'open', approvalId: approval.id, isMissed })}>
            <span>{approval.kind === 'administration' ? 'assent' : askerText(approval.agent, language)}</span>
            {approval.kind === 'request' && approval.session && (
              <span className="dialog-session">{sessionLine(approval, language)}</span>
            )}
            <code>{visible(subjectOf(approval, language).slice(0, MORE_THAN_A_ROW))}</code>
            {!isMissed && <Countdown {...approval} />}
          </button>
        </li>
      ))}
    </ul>
  );
}
