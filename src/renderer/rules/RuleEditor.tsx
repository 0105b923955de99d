import { useState } from 'react';
import { API } from '../../shared/api/index.ts';
import { Duration, REMEMBER_MS } from '../../shared/approval.ts';
import { Access, Only, PermissionType, Result } from '../../shared/permission.ts';
import { withDefaults, type RuleInput } from '../../shared/rule.ts';
import { visible } from '../../shared/visible.ts';
import { api } from '../gate/connection.ts';
import type { Directory } from '../gate/directory.ts';
import { useDryRun } from '../gate/queries.ts';
import {
  Checkbox,
  formatDateTime,
  FormModal,
  Notice,
  optionsOf,
  Segmented,
  Select,
  TextField,
  useEdit,
  useLanguage,
  useWords,
} from '../ui/index.ts';
import { ChangePreviewPane } from './ChangePreviewPane.tsx';
import { useEditorMessages } from './editor-messages.ts';
import { EXAMPLES } from './examples.ts';
import { useMessages } from './messages.ts';

const ANY = 'any';
const BLANK = { permissionType: 'CommandLine', resourcePrefix: '', result: 'Allowed', coversCurators: true } as const;

interface Props {
  /** The rule to change. Without it, a new rule is added. */
  id?: string;
  initial: Partial<RuleInput>;
  directory: Directory;
  onSaved: (id: string) => void;
  onClose: () => void;
}

export function RuleEditor({ id, initial, directory, onSaved, onClose }: Props) {
  const [t, list, words, language] = [useEditorMessages(), useMessages(), useWords(), useLanguage()];
  const [draft, setDraft] = useState(() =>
    // A `*` that the rule came with keeps its meaning. One that is typed here is a wildcard.
    withDefaults({
      ...BLANK,
      ...initial,
      wildcards: initial.wildcards === true || !/[*?]/.test(initial.resourcePrefix ?? ''),
    }),
  );
  const [duration, setDuration] = useState<Duration | 'kept'>(initial.expiresAt ? 'kept' : 'always');
  const change = (changes: Partial<typeof draft>) => setDraft((before) => ({ ...before, ...changes }));

  const { permissionType, resourcePrefix } = draft;
  const isCommand = permissionType === 'CommandLine';
  const hasAccess =
    !isCommand && (permissionType !== 'Function' || (initial.permissionType === 'Function' && Boolean(initial.access)));
  const only = isCommand && !draft.exact ? draft.only : null;
  const mayHaveWildcards =
    permissionType !== 'NetworkAccess' &&
    !only &&
    (permissionType === 'FileAccess' ? /[*?]/ : /\*/).test(resourcePrefix);
  const mayLeaveSandbox = isCommand && draft.result === 'Allowed';
  const rule = {
    ...draft,
    outside: mayLeaveSandbox && draft.outside,
    wildcards: mayHaveWildcards && draft.wildcards,
    access: hasAccess ? draft.access : null,
    only,
    folder: (isCommand && draft.folder?.trim()) || null,
  };
  const isFilled = resourcePrefix.trim() !== '';
  const preview = useDryRun(API.rules.preview, isFilled ? { body: { id, rule } } : undefined);

  const expiryOf = (chosen: typeof duration) => {
    if (chosen === 'kept') return initial.expiresAt ?? null;
    return chosen === 'always' ? null : new Date(Date.now() + REMEMBER_MS[chosen]).toISOString();
  };
  const edit = useEdit(initial);
  async function save() {
    const saved = { ...rule, expiresAt: expiryOf(duration) };
    if (id) await api(API.rules.change, { params: { id }, body: edit(saved) });
    onSaved(id ?? (await api(API.rules.add, { body: saved })).rule.id);
  }
  const kept = initial.expiresAt
    ? [{ id: 'kept' as const, label: t('until', { time: formatDateTime(initial.expiresAt, language) }) }]
    : [];

  return (
    <FormModal
      wide
      title={id ? t('edit') : list('add')}
      submitLabel={words('save')}
      canSubmit={isFilled}
      onSubmit={save}
      onClose={onClose}
    >
      <div className="row rule-choices">
        <Segmented
          label={t('result')}
          options={Result.options.map((each) => ({ id: each, label: words(`verb.${each}`) }))}
          value={draft.result}
          onChange={(result) => change({ result })}
        />
        <Segmented
          label={t('type')}
          options={PermissionType.options.map((each) => ({ id: each, label: words(`type.${each}`) }))}
          value={permissionType}
          onChange={(type) => change({ permissionType: type })}
        />
      </div>
      <TextField
        label={t(`prefix.${permissionType}`)}
        hint={t(`hint.${permissionType}`)}
        placeholder={EXAMPLES[permissionType]}
        error={preview.isCurrent && preview.error ? visible(preview.error) : undefined}
        mono
        autoFocus
        rows={initial.resourcePrefix?.includes('\n') ? 3 : undefined}
        value={resourcePrefix}
        onChange={(text) => change({ resourcePrefix: text })}
      />
      {visible(resourcePrefix) !== resourcePrefix && (
        <Notice tone="ask">
          <code>{visible(resourcePrefix)}</code>
        </Notice>
      )}
      <div className="row rule-choices">
        <Checkbox isSelected={draft.exact} onChange={(exact) => change({ exact })}>
          {t('exact')}
        </Checkbox>
        {mayHaveWildcards && (
          <Checkbox isSelected={draft.wildcards} onChange={(wildcards) => change({ wildcards })}>
            {t('wildcards')}
          </Checkbox>
        )}
        {draft.result === 'Allowed' && (
          <Checkbox isSelected={draft.coversCurators} onChange={(coversCurators) => change({ coversCurators })}>
            {t('coversCurators')}
          </Checkbox>
        )}
        {mayLeaveSandbox && (
          <Checkbox isSelected={draft.outside} onChange={(outside) => change({ outside })}>
            {t('outside')}
          </Checkbox>
        )}
      </div>
      <div className="rule-fields">
        <Select
          label={words('agent')}
          options={[{ id: ANY, label: list('everyAgent') }, ...optionsOf(directory.agents)]}
          value={draft.beingId ?? ANY}
          onChange={(chosen) => change({ beingId: chosen === ANY ? null : chosen })}
        />
        <Select
          label={words('project')}
          options={[{ id: ANY, label: list('everywhere') }, ...optionsOf(directory.projects)]}
          value={draft.projectId ?? ANY}
          onChange={(chosen) => change({ projectId: chosen === ANY ? null : chosen })}
        />
        <Select<typeof duration>
          label={t('duration')}
          options={[...kept, ...Duration.options.map((each) => ({ id: each, label: t(`duration.${each}`) }))]}
          value={duration}
          onChange={(chosen) => {
            setDuration(chosen);
            change({ expiresAt: expiryOf(chosen) });
          }}
        />
        {isCommand && (
          <TextField
            label={t('folder')}
            placeholder={t('anyFolder')}
            mono
            value={draft.folder ?? ''}
            onChange={(folder) => change({ folder })}
          />
        )}
        {isCommand && !draft.exact && (
          <Select
            label={t('covers')}
            options={[
              { id: ANY, label: t('coversPrefix') },
              ...Only.options.map((each) => ({ id: each, label: words(`only.${each}`) })),
            ]}
            value={draft.only ?? ANY}
            onChange={(chosen) => change({ only: Only.safeParse(chosen).data ?? null })}
          />
        )}
        {hasAccess && (
          <Select
            label={t('access')}
            options={(['both', ...Access.options] as const).map((each) => ({
              id: each,
              label: words(`access.${each}`),
            }))}
            value={draft.access ?? 'both'}
            onChange={(chosen) => change({ access: chosen === 'both' ? null : chosen })}
          />
        )}
        <div className="two">
          <TextField
            label={t('description')}
            placeholder={t('optional')}
            maxLength={500}
            value={draft.description}
            onChange={(description) => change({ description })}
          />
        </div>
      </div>
      <ChangePreviewPane preview={preview.reply} />
    </FormModal>
  );
}
