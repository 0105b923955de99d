import type { RequestQuestion } from '../../shared/approval.ts';
import { MODIFIER, MODIFIER_LABEL } from '../ui/keyboard.ts';
import { answerOf, FIRST_CHOICES, openEffects } from './choices.ts';
import { useMessages } from './messages.ts';
import { scopeLabel } from './scope-label.ts';

const MOST_SCOPES = 3;
const MOST_CHARACTERS = 200;

/** What "Always" would save at once. Nothing for a question that is sensitive, or whose scopes are too long to show. */
export function routineScopes(question: RequestQuestion) {
  const { scopes = [] } = answerOf(question, { ...FIRST_CHOICES, remember: 'always' }, 'Allowed');
  const isRoutine = openEffects(question).every(
    ({ sensitive, allowCanBeRemembered }) => !sensitive && allowCanBeRemembered,
  );
  const distinct = [...new Map(scopes.map((scope) => [JSON.stringify(scope), scope])).values()];
  const fits =
    distinct.length <= MOST_SCOPES && distinct.map((each) => each.resourcePrefix).join('').length <= MOST_CHARACTERS;
  return isRoutine && fits ? distinct : [];
}

interface Props {
  question: RequestQuestion;
  isInert: boolean;
  onPress: () => void;
}

export function AlwaysButton({ question, isInert, onPress }: Props) {
  const t = useMessages();
  const { project } = question;
  const labels = routineScopes(question).map((scope) =>
    scopeLabel(scope, scope.projectId === project?.id ? project?.name : undefined, t),
  );
  if (labels.length === 0) return null;
  return (
    <div className="approval-always">
      <button type="button" aria-disabled={isInert} aria-keyshortcuts={`${MODIFIER}+Shift+Enter`} onClick={onPress}>
        {t('always')}
        <kbd aria-hidden>{MODIFIER_LABEL}⇧↵</kbd>
      </button>
      <span className="approval-hint visible-code">{labels.join('\n')}</span>
    </div>
  );
}
