import { hash } from 'node:crypto';
import { z } from 'zod';
import { ChangedTools, ToolName, type ToolDefinitions, type ToolHints } from '../../../shared/gateway.ts';
import { parseInput } from '../../../shared/input.ts';
import { isObject, type Message } from './messages.ts';

const ToolList = z.object({ tools: z.array(z.unknown()), nextCursor: z.string().nullish() });
const Tool = z.looseObject({ name: ToolName });

const UNLISTED = 'unlisted';

const sortedFields = (_key: string, value: unknown) =>
  isObject(value) ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1))) : value;

function hintsOf(annotations: unknown): ToolHints {
  const hint = (name: string) => (isObject(annotations) ? z.boolean().safeParse(annotations[name]).data : undefined);
  return { readOnly: hint('readOnlyHint'), destructive: hint('destructiveHint'), openWorld: hint('openWorldHint') };
}

/** The server's tools as it last listed them, and which of those have not been reported to the gate. */
export class ToolCatalog {
  readonly #tools = new Map<string, { hash: string; hints?: ToolHints; isStale?: boolean; isReported?: boolean }>();
  readonly #changed = new Set<string>();

  /** Reads a result that may be a list of tools. Returns the cursor of its next page. */
  read(result: unknown): string | undefined {
    const list = ToolList.safeParse(result).data;
    for (const each of list?.tools ?? []) {
      const tool = Tool.safeParse(each).data;
      if (!tool) continue;
      const { _meta, ...definition } = tool;
      const digest = hash('sha256', JSON.stringify(definition, sortedFields));
      this.#tools.set(tool.name, { hash: digest, hints: hintsOf(tool.annotations) });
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

  hints(name: string): ToolHints {
    return { ...this.#tools.get(name)?.hints, isChanged: this.#changed.has(name) };
  }

  async report(send: (tools: ToolDefinitions['tools']) => Promise<unknown>) {
    const fresh = [...this.#tools].filter(([, { isReported }]) => !isReported);
    if (fresh.length === 0) return;
    const reply = await send(fresh.map(([name, { hash }]) => ({ name, hash })));
    for (const name of parseInput(ChangedTools, reply).changed) this.#changed.add(name);
    for (const [, tool] of fresh) tool.isReported = true;
  }
}
