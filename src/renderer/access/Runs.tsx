import { CirclePlay } from 'lucide-react';
import { useState } from 'react';
import { API } from '../../shared/api/index.ts';
import { runState, type Run } from '../../shared/run.ts';
import { api } from '../gate/connection.ts';
import { useProjects } from '../gate/lists.ts';
import { useLive } from '../gate/queries.ts';
import { Badge, Checkbox, ListRow, optionsOf, RelativeTime, Select, useClock, useWords } from '../ui/index.ts';
import { Collection, Removal, type FormProps } from './Collection.tsx';
import { NONE, labelOf, unlessNone } from './data.ts';
import { useMessages } from './messages.ts';
import { useCredentialFields, useScopeLabel } from './scope.tsx';
import { SecretForm } from './SecretForm.tsx';

const STATE_TONES = {
  running: 'accent',
  lapsed: 'neutral',
  completed: 'allow',
  stopped: 'neutral',
  failed: 'ask',
  no_responsible_user: 'deny',
} as const;

function StartRun({ onClose }: FormProps) {
  const [t, words] = [useMessages(), useWords()];
  const { fields, chosen } = useCredentialFields('standard');
  const projects = optionsOf(useProjects().data?.projects ?? []);
  const [project, setProject] = useState(NONE);
  const [isLowTrust, setLowTrust] = useState(false);
  const body = {
    ...chosen,
    projectId: unlessNone(project) ?? undefined,
    trustPreset: isLowTrust ? 'low_trust_review' : 'standard',
  } as const;
  const lacksWorkspace = isLowTrust && project === NONE && chosen?.scope.kind !== 'task_bridge';
  const make = async () => (await api(API.runs.start, { body })).token;
  return (
    <SecretForm
      title={t('runs.add')}
      advice={t('runs.advice')}
      make={chosen && !lacksWorkspace ? make : undefined}
      onClose={onClose}
    >
      {fields}
      <Select
        label={words('project')}
        hint={lacksWorkspace ? t('needsWorkspace') : undefined}
        options={[{ id: NONE, label: t('anyProject') }, ...projects]}
        value={project}
        onChange={setProject}
      />
      <Checkbox isSelected={isLowTrust} onChange={setLowTrust}>
        {t('lowTrust.choice')}
      </Checkbox>
    </SecretForm>
  );
}

function RunState({ run }: { run: Run }) {
  const t = useMessages();
  // No event says that a run has lapsed, so this follows the clock.
  const state = useClock((now) => runState(run, now));
  return <Badge tone={STATE_TONES[state]}>{t(`state.${state}`)}</Badge>;
}

export function Runs() {
  const t = useMessages();
  const [scopeLabel, projects] = [useScopeLabel(), optionsOf(useProjects().data?.projects ?? [])];

  function row(run: Run, mayChange: boolean) {
    const facts = [
      run.program,
      scopeLabel(run.scope),
      labelOf(projects, run.projectId) ?? run.workspace.join(', '),
      run.exitCode ? t('exitCode', { code: run.exitCode }) : undefined,
    ];
    const detail = (
      <>
        <RelativeTime at={run.startedAt} />
        {facts.map((fact) => fact && ` · ${fact}`)}
      </>
    );
    return (
      <ListRow key={run.id} title={run.agentName} detail={detail}>
        {run.trustPreset !== 'standard' && <Badge tone="ask">{t('lowTrust')}</Badge>}
        <RunState run={run} />
        {mayChange && !run.endedAt && (
          <Removal verb={t('end')} name={run.agentName} remove={() => api(API.runs.end, { params: { id: run.id } })}>
            {t('runs.removal')}
          </Removal>
        )}
      </ListRow>
    );
  }
  return (
    <Collection
      tab="runs"
      icon={CirclePlay}
      live={useLive(API.runs.list, ['access', 'agents'])}
      action="runs:manage"
      AddForm={StartRun}
      example="assent run --trust low_trust_review -- claude"
      rows={({ runs }, mayChange) => runs.map((run) => row(run, mayChange))}
    />
  );
}
