import { useState } from 'react';
import type { CredentialScope } from '../../shared/run.ts';
import { optionsOf, Select, TextField, useWords } from '../ui/index.ts';
import { labelOf, usePrincipals, useTasks } from './data.ts';
import { useMessages } from './messages.ts';

const KINDS = ['standard', 'task_bridge', 'skill_test', 'watchdog'] as const;

/** The form fields shared by keys and runs, and their values once complete. */
export function useCredentialFields(firstKind: CredentialScope['kind']) {
  const [t, words] = [useMessages(), useWords()];
  const [agents, tasks] = [usePrincipals('agent'), optionsOf(useTasks().data?.tasks ?? [])];
  const [chosenAgent, setAgent] = useState<string>();
  const [kind, setKind] = useState(firstKind);
  const [taskId, setTaskId] = useState('');
  const [watchedTaskId, setWatchedTaskId] = useState('');
  const [folder, setFolder] = useState('');

  const agentId = chosenAgent ?? agents[0]?.id;
  const scopes: Record<typeof kind, CredentialScope> = {
    standard: { kind: 'standard' },
    task_bridge: { kind: 'task_bridge', taskId },
    skill_test: { kind: 'skill_test', folder },
    watchdog: { kind: 'watchdog', watchedTaskId, reviewTaskId: taskId },
  };
  const scope = scopes[kind];
  const taskField = (label: string, value: string, onChange: (id: string) => void) => (
    <Select
      label={label}
      placeholder={t(tasks.length > 0 ? 'choose' : 'noTasks')}
      options={tasks}
      value={value || null}
      onChange={onChange}
    />
  );
  const fields = (
    <>
      <Select
        label={words('agent')}
        placeholder={t('noAgents')}
        options={agents}
        value={agentId ?? null}
        onChange={setAgent}
      />
      <Select
        label={t('scope')}
        hint={t(`scope.${kind}.hint`)}
        options={KINDS.map((id) => ({ id, label: t(`scope.${id}`) }))}
        value={kind}
        onChange={setKind}
      />
      {kind === 'task_bridge' && taskField(t('task'), taskId, setTaskId)}
      {kind === 'skill_test' && (
        <TextField label={t('scratchFolder')} placeholder="~/skill-test" mono value={folder} onChange={setFolder} />
      )}
      {kind === 'watchdog' && taskField(t('watchedTask'), watchedTaskId, setWatchedTaskId)}
      {kind === 'watchdog' && taskField(t('reviewTask'), taskId, setTaskId)}
    </>
  );
  return { fields, chosen: agentId && Object.values(scope).every(Boolean) ? { beingId: agentId, scope } : undefined };
}

/** A short label for a scope, or undefined for the standard scope. */
export function useScopeLabel() {
  const t = useMessages();
  const tasks = optionsOf(useTasks().data?.tasks ?? []);
  return (scope: CredentialScope) => {
    if (scope.kind === 'standard') return undefined;
    const taskName = (id: string) => labelOf(tasks, id) ?? t('deletedTask');
    const name = 'folder' in scope ? scope.folder : taskName('taskId' in scope ? scope.taskId : scope.watchedTaskId);
    return t('verbOn', { verb: t(`scope.${scope.kind}`), name });
  };
}
