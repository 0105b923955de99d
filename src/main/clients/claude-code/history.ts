import { z } from 'zod';
import type { History } from '../history.ts';

const Row = z.object({ type: z.string().optional() });

/** A reply's row has the folder in which its calls began. */
const Reply = z.object({
  cwd: z.string(),
  sessionId: z.string(),
  timestamp: z.string(),
  message: z.object({ content: z.string().or(z.array(z.looseObject({ type: z.string() }))) }),
});

const ToolUse = z.object({ id: z.string(), name: z.string(), input: z.unknown() });

export const HISTORY: History = {
  // A subagent's transcript lies in a folder named after its session.
  files: ['projects/*/*.jsonl', 'projects/*/*/subagents/**/*.jsonl'],
  markers: ['"tool_use"'],
  open: (file) => (record) => {
    if (Row.parse(record).type !== 'assistant') return [];
    const { cwd, sessionId, timestamp, message } = Reply.parse(record);
    const transcript = file.replace(/\/subagents\/.*/, '.jsonl');
    return (typeof message.content === 'string' ? [] : message.content).flatMap((block) => {
      if (block.type !== 'tool_use') return [];
      const { id, name, input } = ToolUse.parse(block);
      const call = { cwd, session_id: sessionId, transcript_path: transcript, tool_name: name, tool_input: input };
      return { id: `${id} ${timestamp}`, timestamp, input: call };
    });
  },
};
