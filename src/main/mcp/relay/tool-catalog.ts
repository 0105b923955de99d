import { hash } from 'node:crypto';
import { z } from 'zod';
import { ChangedTools, ToolName, type ToolDefinitions } from '../../../shared/gateway.ts';
import { parseInput } from '../../../shared/input.ts';
import { isObject, type Message } from './messages.ts';

const ToolList = z.object({ tools: z.array(z.unknown()), nextCursor: z.string().nullish() });
const Tool = z.looseObject({ name: ToolName });

const HINTS = {
  readOnlyHint: ['only reads', 'makes changes'],
  destructiveHint: ['may destroy data', 'destroys nothing'],
  openWorldHint: ['reaches outside systems', 'reaches no outside system'],
} as const;

const UNLISTED = 'unlisted';

const sortedFields = (_key: string, value: unknown) =>
  isObject(value) ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1))) : value;

function claimOf(annotations: unknown): string | undefined {
  const said = Object.entries(HINTS).flatMap(([hint, [yes, no]]) => {
    const value = isObject(annotations) ? annotations[hint] : undefined;
    return typeof value === 'boolean' ? [value ? yes : no] : [];
  });
  return said.length > 0 ? `Its server says that this tool ${new Intl.ListFormat('en').format(said)}.` : undefined;
}

/** The server's tools as it last listed them, and which of those have not been reported to the gate. */
export class ToolCatalog {
  readonly #tools = new Map<string, { hash: string; claim?: string; isStale?: boolean; isReported?: boolean }>();
  readonly #changed = new Set<string>();

  /** Reads a result that may be a list of tools. Returns the cursor of its next page. */
  read(result: unknown): string | undefined {
    const list = ToolList.safeParse(result).data;
    for (const each of list?.tools ?? []) {
      const tool = Tool.safeParse(each).data;
      if (!tool) continue;
      const { _meta, ...definition } = tool;
      const digest = hash('sha256', JSON.stringify(definition, sortedFields));
      this.#tools.set(tool.name, { hash: digest, claim: claimOf(tool.annotations) });
    }
    return list?.nextCursor ?? undefined;
  }

  /** The server has said that its tools changed. */
  markStale() {
    for (const tool of this.#tools.values()) tool.isStale = true;
  }

  /** Lists the tools again if this one may have changed. One that is then missing counts as changed. */
  async refresh(name: string, list: (cursor?: string) => Promise<Message | undefined>) {
    const isStale = () => this.#tools.get(name)?.isStale;
    let cursor: string | undefined;
    while (isStale()) {
      cursor = this.read((await list(cursor))?.result);
      if (cursor === undefined && isStale()) this.#tools.set(name, { hash: UNLISTED });
    }
  }

  claim(name: string) {
    const change = this.#changed.has(name) ? 'Its server has changed the definition of this tool.' : undefined;
    return [change, this.#tools.get(name)?.claim].filter(Boolean).join(' ') || undefined;
  }

  async report(send: (tools: ToolDefinitions['tools']) => Promise<unknown>) {
    const fresh = [...this.#tools].filter(([, { isReported }]) => !isReported);
    if (fresh.length === 0) return;
    const reply = await send(fresh.map(([name, { hash }]) => ({ name, hash })));
    for (const name of parseInput(ChangedTools, reply).changed) this.#changed.add(name);
    for (const [, tool] of fresh) tool.isReported = true;
  }
}
