import { changePolicy, EntryEditor, withOrWithout } from './EntryEditor.tsx';
import { useMessages } from './messages.ts';

const setTool = (tool: string, isWanted: boolean) =>
  changePolicy(({ prefixTools }) => ({ prefixTools: withOrWithout(prefixTools, tool, isWanted) }));

export function PrefixTools({ tools }: { tools: string[] }) {
  const t = useMessages();
  return (
    <div className="prefix-tools stack">
      <p className="muted">{t('prefixToolsIntro')}</p>
      <EntryEditor builtIn={['rtk']} own={tools} label={t('add.prefixTool')} example="with-env --" onSet={setTool} />
    </div>
  );
}
