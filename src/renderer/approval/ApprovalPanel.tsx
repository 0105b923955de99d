import { TriangleAlert } from 'lucide-react';
import { useId, useState, type KeyboardEvent } from 'react';
import { API } from '../../shared/api/index.ts';
import type { Answer, Approval } from '../../shared/approval.ts';
import { headlineOf } from '../../shared/headline.ts';
import { LIMITS } from '../../shared/limits.ts';
import { placeOfQuestion, titleText } from '../../shared/session-words.ts';
import { visible } from '../../shared/visible.ts';
import { useMe } from '../access/data.ts';
import { api } from '../gate/connection.ts';
import { MODIFIER, MODIFIER_LABEL } from '../ui/keyboard.ts';
import { useLanguage, errorText } from '../ui/messages.ts';
import { AlwaysButton, routineScopes } from './AlwaysButton.tsx';
import { FIRST_CHOICES, answerOf, isDestructive, memorableEffects } from './choices.ts';
import { Countdown } from './Countdown.tsx';
import { useMessages } from './messages.ts';
import { QuestionBody } from './QuestionBody.tsx';
import { RememberChoices } from './RememberChoices.tsx';
import { useInputGuard } from './use-input-guard.ts';
import './panel.css';

interface Props {
  approval: Approval;
  isMissed?: boolean;
  /** The question's position among the waiting ones, from 1. */
  position?: { number: number; total: number };
  /** False until the window is visible. */
  isOnScreen?: boolean;
}

function Panel({ approval, isMissed, position, isOnScreen = true }: Props) {
  const t = useMessages();
  const language = useLanguage();
  const headingId = useId();
  const { isArmed, isDeliberate } = useInputGuard(isOnScreen);
  const [choices, setChoices] = useState(FIRST_CHOICES);
  const [note, setNote] = useState<string>();
  const [isSending, setSending] = useState(false);
  const [error, setError] = useState<string>();
  const request = approval.kind === 'request' ? approval : undefined;
  const actions = useMe().data?.companies.find(({ id }) => id === approval.companyId)?.actions;
  // Until they are known everything is offered, so that the controls do not jump for someone who may do it all.
  const [maySave = true, mayAddProject = true] = [
    actions?.includes('rules:manage'),
    actions?.includes('projects:manage'),
  ];
  const isInert = !isArmed || isSending;
  const destroys = request !== undefined && isDestructive(request);

  function answer(result: Answer['result'], chosen = choices) {
    if (!isDeliberate() || isSending) return;
    const body = { ...(request ? answerOf(request, chosen, result) : { result }), message: note?.trim() || undefined };
    setSending(true);
    api(API.approvals.answer, { params: { id: approval.id }, companyId: approval.companyId, body }).catch(
      (failure: unknown) => {
        setError(errorText(failure));
        setSending(false);
      },
    );
  }

  /** Where the scopes are not on screen yet, the first press only shows them. */
  function allowAlways() {
    if (!request || !maySave || note !== undefined || memorableEffects(request).length === 0) return;
    const always = { ...choices, remember: 'always' as const };
    const isUntouched = Object.keys(choices.scopes).length + choices.tools.length === 0;
    if (choices.remember ?? (isUntouched && routineScopes(request).length > 0)) answer('Allowed', always);
    else if (isDeliberate()) setChoices(always);
  }

  function answerByKey(event: KeyboardEvent) {
    const hasModifier = event.getModifierState(MODIFIER);
    const isInNote = event.target instanceof HTMLTextAreaElement;
    if (hasModifier && event.shiftKey && event.key === 'Enter') {
      event.preventDefault();
      return allowAlways();
    }
    const isEnter = event.key === 'Enter' && !event.shiftKey && !event.nativeEvent.isComposing;
    const denies = isInNote ? isEnter : hasModifier && event.key === 'd';
    if (!denies && !(hasModifier && isEnter)) return;
    event.preventDefault();
    answer(denies || note !== undefined ? 'Denied' : 'Allowed');
  }

  const context = [
    request && placeOfQuestion(request, language),
    position && position.total > 1 && t('position', position),
  ];
  return (
    <section
      className="approval"
      data-destructive={destroys}
      aria-labelledby={headingId}
      tabIndex={-1}
      onKeyDown={answerByKey}
    >
      <header className="approval-head">
        <h2 id={headingId}>{headlineOf(approval, language)}</h2>
        <span className="approval-hint">{context.filter(Boolean).join(' · ')}</span>
        {isMissed ? <span className="approval-missed">{t('missed')}</span> : <Countdown {...approval} />}
        {request?.session && (
          <p className="approval-hint approval-session" title={titleText(request.session, language)}>
            {titleText(request.session, language)}
          </p>
        )}
      </header>

      {destroys && (
        <p className="approval-danger">
          <TriangleAlert size={16} aria-hidden />
          {t('destructive')}
        </p>
      )}

      <div className="approval-body" tabIndex={0}>
        {isMissed && <p className="approval-notice">{t(request ? 'missedRequest' : 'missedProposal')}</p>}
        {request?.agent.isLowTrust && <p className="approval-notice">{t('lowTrust')}</p>}
        {request?.agent.isSample && <p className="approval-hint">{t('sample')}</p>}
        <QuestionBody approval={approval} />
      </div>

      <footer className="approval-foot">
        {request && (
          <RememberChoices
            question={request}
            choices={choices}
            maySave={maySave}
            onChange={(changes) => setChoices({ ...choices, ...changes })}
          />
        )}
        {request && maySave && !choices.remember && note === undefined && (
          <AlwaysButton question={request} isInert={isInert} onPress={allowAlways} />
        )}
        {request?.offeredProject && mayAddProject && (
          <label className="approval-check" title={visible(request.offeredProject.root)}>
            <input
              type="checkbox"
              checked={choices.addProject}
              onChange={({ target }) => setChoices({ ...choices, addProject: target.checked })}
            />
            {t('addProject', { name: visible(request.offeredProject.name) })}
          </label>
        )}
        {note !== undefined && (
          <textarea
            autoFocus
            rows={2}
            aria-label={t('note')}
            placeholder={t('notePlaceholder')}
            maxLength={LIMITS.noteLength}
            value={note}
            onChange={({ target }) => setNote(target.value)}
          />
        )}
        {error && (
          <p className="approval-error" role="alert">
            {visible(error)}
          </p>
        )}
        <div className="approval-actions">
          {approval.kind !== 'administration' && !isMissed && note === undefined && (
            <button type="button" className="approval-note" onClick={() => setNote('')}>
              {t('denyWithNote')}
            </button>
          )}
          <button
            type="button"
            data-primary={note !== undefined}
            aria-disabled={isInert}
            aria-keyshortcuts={`${MODIFIER}+D`}
            onClick={() => answer('Denied')}
          >
            {t('deny')}
            <kbd aria-hidden>{note === undefined ? `${MODIFIER_LABEL}D` : '↵'}</kbd>
          </button>
          <button
            type="button"
            data-primary={note === undefined}
            aria-disabled={isInert}
            aria-keyshortcuts={`${MODIFIER}+Enter`}
            onClick={() => answer('Allowed')}
          >
            {t('allow')}
            {note === undefined && <kbd aria-hidden>{MODIFIER_LABEL}↵</kbd>}
          </button>
        </div>
      </footer>
    </section>
  );
}

/** One question and its controls. Choices are reset for each question. */
export const ApprovalPanel = (props: Props) => <Panel key={props.approval.id} {...props} />;
