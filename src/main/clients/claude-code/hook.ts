import { z } from 'zod';
import { parseInput } from '../../../shared/input.ts';
import { Resource } from '../../../shared/permission.ts';
import type { GateRequest } from '../../../shared/request.ts';
import { reasonFor, type HookAdapter } from '../adapter.ts';

const Payload = z.object({
  cwd: z.string().optional(),
  tool_name: z.string().min(1),
  tool_input: z.record(z.string(), z.unknown()).default({}),
});

const Text = z.string().optional();

function requestOf(tool: string, input: Record<string, unknown>): GateRequest {
  const field = (name: string) => parseInput(z.object({ [name]: Resource }), input)[name] as string;
  const optional = (name: string) => parseInput(Text, input[name]);
  switch (tool) {
    case 'Bash':
      return {
        attempts: [
          {
            permissionType: 'CommandLine',
            resource: field('command'),
            leavesSandbox: input.dangerouslyDisableSandbox === true,
          },
        ],
        claim: optional('description'),
      };
    case 'Read':
      return { attempts: [{ permissionType: 'FileAccess', resource: field('file_path'), access: 'read' }] };
    case 'Write':
    case 'Edit': {
      const [path, after] = [field('file_path'), optional('content') ?? optional('new_string')];
      const changes = after === undefined ? undefined : [{ path, before: optional('old_string') ?? '', after }];
      return { attempts: [{ permissionType: 'FileAccess', resource: path, access: 'write' }], changes };
    }
    case 'Glob':
      return {
        attempts: [
          { permissionType: 'FileAccess', resource: optional('path') || '.', access: 'read', namesOnly: true },
        ],
      };
    case 'Grep': {
      const names = optional('glob')?.split(/\s+/);
      const namesOnly = input.output_mode === 'files_with_matches' || input.output_mode === 'count';
      const resource = optional('path') || '.';
      return {
        attempts: [
          { permissionType: 'FileAccess', resource, access: 'read', namesOnly, search: { hidden: true, names } },
        ],
      };
    }
    case 'WebFetch':
      return { attempts: [{ permissionType: 'NetworkAccess', resource: field('url'), access: 'read' }] };
    default:
      return { attempts: [{ permissionType: 'Function', resource: tool }], details: JSON.stringify(input, null, 2) };
  }
}

export const claudeCodeHook: HookAdapter = async (payload, ask) => {
  const { cwd, tool_name: tool, tool_input: input } = parseInput(Payload, payload);
  const decision = await ask({ ...requestOf(tool, input), cwd, tool });
  return {
    hookSpecificOutput: {
      hookEventName: 'PreToolUse',
      permissionDecision: decision.result === 'Allowed' ? 'allow' : 'deny',
      permissionDecisionReason: reasonFor(decision),
    },
  };
};
