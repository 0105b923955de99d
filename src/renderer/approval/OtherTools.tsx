import { defineMessages } from '../ui/messages.ts';
import { VisibleText } from './VisibleText.tsx';

const useMessages = defineMessages({
  title: ['Also for these tools of the server', '同时适用于此服务器的以下工具'],
});

interface Props {
  tools: string[];
  chosen: string[];
  onChange: (chosen: string[]) => void;
}

/** Lets one answer cover more of an MCP server's tools. */
export function OtherTools({ tools, chosen, onChange }: Props) {
  const t = useMessages();
  return (
    <fieldset className="approval-tools">
      <legend className="approval-hint">{t('title')}</legend>
      <div>
        {tools.map((tool) => (
          <label key={tool} className="approval-check">
            <input
              type="checkbox"
              checked={chosen.includes(tool)}
              onChange={({ target }) =>
                onChange(target.checked ? [...chosen, tool] : chosen.filter((each) => each !== tool))
              }
            />
            <VisibleText text={tool.slice(tool.lastIndexOf(':') + 1)} />
          </label>
        ))}
      </div>
    </fieldset>
  );
}
