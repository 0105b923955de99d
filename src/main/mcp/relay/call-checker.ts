import { randomUUID } from 'node:crypto';
import { API } from '../../../shared/api/index.ts';
import { reasonFor } from '../../gate/reason.ts';
import { Decision } from '../../../shared/decision.ts';
import type { GatewayCall } from '../../../shared/gateway.ts';
import { parseInput } from '../../../shared/input.ts';
import type { Judged } from './judged.ts';
import { Roots } from './roots.ts';
import { isObject, keyOf, TOOL_CALL, type CallParams, type Message } from './messages.ts';
import { ToolCatalog } from './tool-catalog.ts';

export type GateLink = (path: string, body: unknown, signal: AbortSignal) => Promise<unknown>;

export interface CheckerOptions {
  server: string;
  cwd: string;
  /** The folders on the server's command line. */
  folders: string[];
  patienceMs: number;
  gate: GateLink;
  /** What the model is told when `gate` throws. */
  explain: (error: unknown) => string;
  toServer: (message: unknown) => void;
}

/** How much longer than the person's time the gate gets to answer. */
export const GATE_GRACE_MS = 5000;
const LISTING_MS = 5000;
const OWN_ID = `assent-${randomUUID()}-`;

const callText = (params: CallParams) => JSON.stringify([params.name, params.arguments]);

/** Puts requests to the gate, with the server's tool definitions and the client's roots. */
export class CallChecker {
  readonly #options: CheckerOptions;
  readonly #catalog = new ToolCatalog();
  readonly #ownRequests = new Map<string, (reply?: Message) => void>();
  /** The calls that the server is working on, by id. */
  readonly #running = new Map<string, string>();
  /** The calls that the client will repeat, since the server has asked it for more input. */
  readonly #awaitingInput = new Set<string>();
  readonly #roots = new Roots();

  constructor(options: CheckerOptions) {
    this.#options = options;
  }

  /** The sentence that refuses the call, or nothing if the gate allows it. */
  async objection(params: Judged, withdrawn: AbortSignal): Promise<string | undefined> {
    const { server, cwd, folders, patienceMs, gate, explain } = this.#options;
    const { name: tool, _meta: meta, isToolCall } = params;
    const knownRoots = this.#roots.count;
    const askUntil = performance.now() + patienceMs;
    const deadline = AbortSignal.timeout(patienceMs + GATE_GRACE_MS);
    const signal = AbortSignal.any([withdrawn, deadline]);
    try {
      const listing = AbortSignal.timeout(LISTING_MS);
      await this.#catalog.refresh(tool, (cursor) => this.#listTools(cursor, params, listing));
      await this.#reportTools(signal);
      const call: GatewayCall = {
        server,
        tool,
        cwd,
        arguments: params.arguments ?? {},
        folders: [...folders, ...this.#roots.folders()],
        onlyReads: !isToolCall || undefined,
        callId: meta?.['claudecode/toolUseId'] ?? meta?.callId,
        hints: this.#catalog.hints(tool),
        isRetry: this.#awaitingInput.delete(callText(params)),
        patienceMs: Math.max(0, Math.round(askUntil - performance.now())),
      };
      const decision = parseInput(Decision, await gate(API.mcp.checkCall.path, call, signal));
      if (decision.result !== 'Allowed') return reasonFor(decision);
      // A root that arrived meanwhile may change where a relative path leads.
      return this.#roots.count === knownRoots ? undefined : await this.objection(params, withdrawn);
    } catch (error) {
      return deadline.aborted ? 'Assent did not answer in time, so this call is denied.' : explain(error);
    }
  }

  /** Sees each of the client's messages before any of them is judged. */
  heardFromClient(message: Message) {
    this.#roots.noteIn(message);
  }

  /** Sees each message that the client gets through to the server. */
  sentToServer({ id, method, params }: Message) {
    if (method === TOOL_CALL && id !== undefined) this.#running.set(keyOf(id), callText(params as CallParams));
  }

  /** Sees each of the server's messages. Returns false for the reply to a request that the client did not make. */
  heardFromServer(message: Message): boolean {
    const { id, method, result } = message;
    if (method === 'notifications/tools/list_changed') this.#catalog.markStale();
    if (method !== undefined) return true;
    if (typeof id === 'string' && id.startsWith(OWN_ID)) {
      this.#ownRequests.get(id)?.(message);
      return false;
    }
    const call = this.#running.get(keyOf(id));
    this.#running.delete(keyOf(id));
    if (call && isObject(result) && result.resultType === 'input_required') this.#awaitingInput.add(call);
    if (!call && isObject(result) && result.tools) {
      this.#catalog.read(result);
      // If this fails, the next call reports them or is refused.
      this.#reportTools(AbortSignal.timeout(GATE_GRACE_MS)).catch(() => undefined);
    }
    return true;
  }

  #reportTools(signal: AbortSignal) {
    const { gate, server } = this.#options;
    return this.#catalog.report((tools) => gate(API.mcp.reportTools.path, { server, tools }, signal));
  }

  async #listTools(cursor: string | undefined, { _meta: meta }: CallParams, patience: AbortSignal) {
    if (patience.aborted) return undefined;
    const id = OWN_ID + randomUUID();
    const { promise, resolve } = Promise.withResolvers<Message | undefined>();
    this.#ownRequests.set(id, resolve);
    patience.addEventListener('abort', () => resolve(undefined));
    // From 2026-07-28, every request carries the protocol's version and the client's capabilities.
    const envelope = Object.entries(meta ?? {}).filter(([key]) => key.startsWith('io.modelcontextprotocol/'));
    const params = { cursor, _meta: Object.fromEntries(envelope) };
    this.#options.toServer({ jsonrpc: '2.0', id, method: 'tools/list', params });
    return promise.finally(() => this.#ownRequests.delete(id));
  }
}
