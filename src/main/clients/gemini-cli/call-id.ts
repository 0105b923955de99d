import { hash } from 'node:crypto';
import { baseName } from '../../../shared/paths.ts';
import type { EndInput } from '../call-end.ts';

export const CHANGING_TOOLS = ['run_shell_command', 'write_file', 'replace'];

/**
 * Gemini CLI gives a call no id, so one is derived. It omits the command and the file's folder, which the hook may
 * rewrite.
 */
export function callIdOf({ tool_name, tool_input: { file_path, ...rest } }: EndInput): string | undefined {
  if (!CHANGING_TOOLS.includes(tool_name)) return undefined;
  const name = typeof file_path === 'string' ? baseName(file_path) : '';
  return hash('sha256', JSON.stringify([tool_name, name, rest.description, rest.dir_path, rest.instruction])).slice(
    0,
    32,
  );
}
