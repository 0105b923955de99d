import { X } from 'lucide-react';
import { useState } from 'react';
import { API } from '../../shared/api/index.ts';
import { AuditFilter } from '../../shared/audit.ts';
import { Reason } from '../../shared/decision.ts';
import { PermissionType } from '../../shared/permission.ts';
import { shortId } from '../../shared/session-words.ts';
import { clipped, visible } from '../../shared/visible.ts';
import type { Directory } from '../gate/directory.ts';
import { useLive } from '../gate/queries.ts';
import { Button, optionsOf, Select, TextField, useReason, useWords, type Option } from '../ui/index.ts';
import { useMessages } from './messages.ts';
import { RANGES, type Filters } from './use-filters.ts';

const ANY = 'any';
const LISTED_SESSIONS = 50;
const TITLE_LENGTH = 32;

type Field = 'range' | 'agent' | 'project' | 'session' | 'type' | 'result' | 'reason';

function FilterSelect(props: { field: Field; value?: string; options: Option<string>[]; onChange(id: string): void }) {
  const { field, value, options } = props;
  const t = useMessages();
  // A link may name an agent or a project that has since been removed.
  const unlisted = value && !options.some(({ id }) => id === value) ? [{ id: value, label: value }] : [];
  return (
    <div className="filter" data-active={value ? '' : undefined}>
      <Select
        label={t(field)}
        hideLabel
        value={value ?? ANY}
        options={[{ id: ANY, label: t(`any.${field}`) }, ...options, ...unlisted]}
        onChange={(id) => props.onChange(id === ANY ? '' : id)}
      />
    </div>
  );
}

/** Swedish dates are ISO dates, in local time, which is what the field takes. */
const toField = (at?: string) => (at ? new Date(at).toLocaleString('sv').slice(0, 16).replace(' ', 'T') : '');
const fromField = (text: string) => (new Date(text).toJSON() as string | null) ?? '';

/** Keeps what is being typed, since a date with half a year would otherwise be written back as another, or as none. */
function DateField({ label, value, onChange }: { label: string; value?: string; onChange: (at: string) => void }) {
  const [typed, setTyped] = useState<string>();
  function type(text: string) {
    setTyped(text);
    if (/^[1-9]\d{3}-/.test(text)) onChange(fromField(text));
  }
  function leave() {
    if (typed === '') onChange('');
    setTyped(undefined);
  }
  return (
    <TextField
      type="datetime-local"
      label={label}
      hideLabel
      value={typed ?? toField(value)}
      onChange={type}
      onBlur={leave}
    />
  );
}

export function FilterBar({ filters, directory }: { filters: Filters; directory: Directory }) {
  const { view, chosen, choose } = filters;
  const [t, words, reasonOf] = [useMessages(), useWords(), useReason()];
  const { sessions = [] } = useLive(API.sessions.list, ['sessions'], { query: { limit: LISTED_SESSIONS } }).data ?? {};
  const sessionOptions = sessions.map(({ id, agent, title }) => ({
    id,
    label: `${shortId(id)} ${visible(title ? `“${clipped(title, TITLE_LENGTH)}”` : agent.name)}`,
  }));
  const range = chosen.from || chosen.to ? 'custom' : chosen.range;
  const select = (field: Exclude<Field, 'range'>, options: Option<string>[]) => (
    <FilterSelect field={field} value={chosen[field]} options={options} onChange={(id) => choose({ [field]: id })} />
  );

  return (
    <div className="filters row">
      <FilterSelect
        field="range"
        value={range}
        options={[...RANGES, 'custom' as const].map((id) => ({ id, label: t(`range.${id}`) }))}
        onChange={(id) => choose({ range: id, from: '', to: '' })}
      />
      {range === 'custom' &&
        (['from', 'to'] as const).map((end) => (
          <DateField
            key={end}
            label={t(end)}
            value={chosen[end]}
            onChange={(at) => choose({ range: 'custom', [end]: at })}
          />
        ))}
      {view !== 'changes' && (
        <>
          {select('agent', optionsOf(directory.agents))}
          {select('project', optionsOf(directory.projects))}
          {select('session', sessionOptions)}
          {select(
            'type',
            PermissionType.options.map((id) => ({ id, label: words(`type.${id}`) })),
          )}
          {view !== 'denials' &&
            select(
              'result',
              AuditFilter.shape.result.unwrap().options.map((id) => ({ id, label: words(`result.${id}`) })),
            )}
          {select(
            'reason',
            Reason.options.map((id) => ({ id, label: reasonOf(id) })),
          )}
        </>
      )}
      {chosen.ruleId && (
        <Button icon={X} onPress={() => choose({ ruleId: '' })}>
          {t('oneRule')}
        </Button>
      )}
      {filters.isNarrowed && (
        <Button variant="quiet" onPress={filters.clear}>
          {words('clear')}
        </Button>
      )}
    </div>
  );
}
