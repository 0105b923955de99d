import { agentSessionId } from '../../src/main/identity/agent-session.ts';
import { SHOP } from './gate.ts';

/** One conversation of Claude Code, as the hook inputs that it sends. */
export function conversation(agent, sessionId, cwd = SHOP) {
  let calls = 0;
  const send = (input) => agent.call('POST', '/api/hooks/claude-code', { session_id: sessionId, cwd, ...input });

  /** Returns `allow` or `deny`. If it is allowed, `run` does the work and returns any error, and the end is reported. */
  async function call(tool_name, tool_input, { run, ...fields } = {}) {
    const input = { tool_name, tool_input, tool_use_id: `toolu_${++calls}`, ...fields };
    const verdict = (await send({ ...input, hook_event_name: 'PreToolUse' })).hookSpecificOutput?.permissionDecision;
    if (verdict !== 'allow' || !run) return verdict;
    const error = await run();
    await send({ ...input, hook_event_name: error ? 'PostToolUseFailure' : 'PostToolUse', error, tool_response: {} });
    return verdict;
  }

  return {
    id: agentSessionId(agent.id, sessionId),
    send,
    call,
    prompt: (prompt) => send({ hook_event_name: 'UserPromptSubmit', prompt }),
    report: (hook_event_name) => send({ hook_event_name }),
    bash: (command, options) => call('Bash', { command }, options),
    read: (path) => call('Read', { file_path: `${cwd}/${path}` }),
  };
}
