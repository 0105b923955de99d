import { ArrowRight } from 'lucide-react';
import type { ImportRequest, ImportSources } from '../../shared/rule-import.ts';
import { visible } from '../../shared/visible.ts';
import type { Directory } from '../gate/directory.ts';
import { ListRow, optionsOf, Section, Select } from '../ui/index.ts';
import { useEditorMessages } from './editor-messages.ts';
import { useMessages } from './messages.ts';

const [NONE, EVERY_AGENT, HOME] = ['none', 'every', '~'];

interface Props {
  sources: ImportSources;
  directory: Directory;
  request: ImportRequest;
  onChange: (request: ImportRequest) => void;
}

function withChoice<Value>(choices: Record<string, Value> = {}, key: string, value: Value | undefined) {
  const others = Object.entries(choices).filter(([name]) => name !== key);
  return Object.fromEntries(value === undefined ? others : [...others, [key, value]]);
}

/** Lets the person say which agent and project here each one in an export stands for. */
export function ImportMapping({ sources: { agents, folders }, directory, request, onChange }: Props) {
  const [t, list] = [useEditorMessages(), useMessages()];
  if (agents.length + folders.length === 0) return null;
  const none = { id: NONE, label: t('mapNone') };
  const chooseAgent = (name: string, id: string) =>
    onChange({
      ...request,
      agents: withChoice(request.agents, name, id === NONE ? undefined : id === EVERY_AGENT ? null : id),
    });
  const chooseFolder = (root: string, id: string) =>
    onChange({ ...request, folders: withChoice(request.folders, root, id === NONE ? undefined : id) });
  const projectAt = (folder?: string) => directory.projects.find(({ root }) => root === folder)?.id;
  return (
    <Section title={t('mapTitle')} description={t('mapNote')}>
      <ul className="ui-list import-mapping">
        {agents.map(({ name, to }) => (
          <ListRow key={name} title={visible(name)}>
            <ArrowRight aria-hidden className="muted" />
            <Select
              label={t('mapAgent', { name: visible(name) })}
              hideLabel
              options={[none, ...optionsOf(directory.agents), { id: EVERY_AGENT, label: list('everyAgent') }]}
              value={to === null ? EVERY_AGENT : (to ?? NONE)}
              onChange={(id) => chooseAgent(name, id)}
            />
          </ListRow>
        ))}
        {folders.map(({ root, isHome, to }) => (
          <ListRow key={root} title={<code>{visible(root)}</code>}>
            <ArrowRight aria-hidden className="muted" />
            <Select
              label={t('mapFolder', { name: visible(root) })}
              hideLabel
              options={[none, ...(isHome ? [{ id: HOME, label: t('mapHome') }] : optionsOf(directory.projects))]}
              value={request.folders?.[root] ?? projectAt(to) ?? NONE}
              onChange={(id) => chooseFolder(root, id)}
            />
          </ListRow>
        ))}
      </ul>
    </Section>
  );
}
