import { z } from 'zod';
import { invalid } from '../../../shared/errors.ts';
import { msg } from '../../../shared/messages/index.ts';
import type { History } from '../history.ts';
import { LOCAL_FILES } from '../local-files.ts';

const ToolCall = z.object({
  id: z.string(),
  name: z.string(),
  args: z.unknown(),
  timestamp: z.string(),
  displayName: z.string().optional(),
});

const Message = z.object({ toolCalls: z.array(ToolCall).default([]) });
const Messages = z.object({ messages: z.array(Message).default([]) });

/** A line is a message, written again whenever one of its calls moves on. An older file is one record with all of them. */
const Row = Message.extend({ ...Messages.shape, $set: Messages.optional() });

/** Only the display name says where the server's name ends. */
function mcpContextOf({ name, displayName = '' }: z.infer<typeof ToolCall>) {
  const [, tool_name, server_name] = /^(\S+) \((.+) MCP Server\)$/.exec(displayName) ?? [];
  return name.startsWith('mcp_') && server_name ? { server_name, tool_name } : undefined;
}

export const HISTORY: History = {
  files: ['tmp/*/chats/**/*.{json,jsonl}'],
  markers: ['"toolCalls"'],
  open(file) {
    const [, folder] = /^(.*\/tmp\/[^/]+)\/chats\//.exec(file) ?? [];
    const cwd = LOCAL_FILES.whole(`${folder}/.project_root`)?.trim();
    return (record) => {
      const { messages, $set, ...message } = Row.parse(record);
      return [message, ...messages, ...($set?.messages ?? [])]
        .flatMap(({ toolCalls }) => toolCalls)
        .map((call) => {
          if (!cwd) throw invalid(msg('scan.noFolder'));
          const { id, name, args, timestamp } = call;
          const origin = { cwd, session_id: file.slice(-100), transcript_path: file };
          const input = { ...origin, tool_name: name, tool_input: args, mcp_context: mcpContextOf(call) };
          return { id: `${cwd} ${id}`, timestamp, input };
        });
    };
  },
};
