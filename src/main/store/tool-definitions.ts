import type { Store } from './database.ts';

/** Stores the hash of a tool's definition, and returns the one that it replaces. */
export function swapToolDefinition(store: Store, companyId: string, agentId: string, tool: string, hash: string) {
  const known = store.get<{ hash: string }>(
    'SELECT hash FROM tool_definitions WHERE agent_id = ? AND tool = ?',
    agentId,
    tool,
  )?.hash;
  if (known !== hash) {
    store.run(
      'INSERT OR REPLACE INTO tool_definitions (company_id, agent_id, tool, hash) VALUES (?, ?, ?, ?)',
      companyId,
      agentId,
      tool,
      hash,
    );
  }
  return known;
}

/** The tools that any of the company's gateways has reported under `prefix`, without it. */
export const toolsOfServer = (store: Store, companyId: string, prefix: string) =>
  store
    .all<{ tool: string }>(
      'SELECT DISTINCT tool FROM tool_definitions WHERE company_id = ? AND instr(tool, ?) = 1',
      companyId,
      prefix,
    )
    .map(({ tool }) => tool.slice(prefix.length));
