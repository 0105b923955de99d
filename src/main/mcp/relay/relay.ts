import { messageOf } from '../../../shared/errors.ts';
import { CallChecker, type CheckerOptions } from './call-checker.ts';
import { judgedPartOf, type Judged } from './judged.ts';
import { isObject, keyOf, parseExactly, refusal, RPC_ERROR, rpcError, unambiguous, type Message } from './messages.ts';

interface RelayOptions extends CheckerOptions {
  toClient: (message: unknown) => void;
}

/** What happens to one of the client's messages. With neither part, it is dropped. */
interface Outcome {
  forward?: Message;
  reply?: Message;
}

interface HeldCall {
  message: Message;
  params: Judged;
  withdrawal: AbortController;
  outcome?: Outcome;
}

const PROGRESS_EVERY_MS = 2000;
/** MCP progress must increase, so the gateway's steps are smaller than any that the tool reports later. */
const PROGRESS_STEP = 1e-6;

const isHeld = (item: Outcome | HeldCall): item is HeldCall => 'withdrawal' in item;

/** Stands between one client and one server, and lets a tool call or a read through only when the gate allows it. */
export class Relay {
  readonly #options: RelayOptions;
  readonly #checker: CallChecker;
  readonly #held = new Set<HeldCall>();

  constructor(options: RelayOptions) {
    this.#options = options;
    this.#checker = new CallChecker(options);
  }

  /** Messages are serialized again from the parsed value, so the server reads exactly what was judged. */
  async fromClient(line: string) {
    if (line.trim() === '') return;
    let parsed: unknown;
    try {
      parsed = parseExactly(line);
    } catch (error) {
      return this.#options.toClient(rpcError(null, RPC_ERROR.parse, `It is not JSON: ${messageOf(error)}`));
    }
    const items = [parsed].flat().map((message) => this.#receive(message));
    const calls = items.filter(isHeld);
    // A line without a call does not wait, and so keeps its place in the order.
    if (calls.length > 0) await Promise.all(calls.map((call) => this.#judge(call)));
    for (const call of calls) this.#held.delete(call);

    const outcomes = items.map((item) => (isHeld(item) ? (item.withdrawal.signal.aborted ? {} : item.outcome) : item));
    const onward = outcomes.map((outcome) => outcome?.forward).filter(isObject);
    const replies = outcomes.map((outcome) => outcome?.reply).filter(isObject);
    for (const message of onward) this.#checker.sentToServer(message);
    if (onward.length > 0) this.#options.toServer(Array.isArray(parsed) ? onward : onward[0]);
    if (replies.length > 0) this.#options.toClient(Array.isArray(parsed) ? replies : replies[0]);
  }

  /** Whether the line is for the client, who then gets it byte for byte. */
  fromServer(line: string): boolean {
    let parsed: unknown;
    try {
      parsed = JSON.parse(line);
    } catch {
      return true;
    }
    if (isObject(parsed)) return this.#checker.heardFromServer(parsed);
    if (Array.isArray(parsed)) parsed.filter(isObject).forEach((message) => this.#checker.heardFromServer(message));
    return true;
  }

  withdrawAll() {
    for (const { withdrawal } of this.#held) withdrawal.abort();
  }

  #receive(value: unknown): Outcome | HeldCall {
    try {
      const message = unambiguous(value);
      const { method, params } = message;
      if (method === 'notifications/cancelled' && isObject(params) && this.#withdraw(params.requestId)) return {};
      this.#checker.heardFromClient(message);
      const judged = judgedPartOf(message);
      if (!judged) return { forward: message };
      const call = { message, params: judged, withdrawal: new AbortController() };
      this.#held.add(call);
      return call;
    } catch (error) {
      return { reply: rpcError(isObject(value) ? value.id : null, RPC_ERROR.request, messageOf(error)) };
    }
  }

  #withdraw(id: unknown): boolean {
    const calls = [...this.#held].filter(({ message }) => id !== undefined && keyOf(message.id) === keyOf(id));
    for (const { withdrawal } of calls) withdrawal.abort();
    return calls.length > 0;
  }

  async #judge(call: HeldCall) {
    const { message, params, withdrawal } = call;
    const progressToken = params._meta?.progressToken;
    let ticks = 0;
    const progress = setInterval(() => {
      if (progressToken === undefined) return;
      this.#options.toClient({
        jsonrpc: '2.0',
        method: 'notifications/progress',
        params: { progressToken, progress: ++ticks * PROGRESS_STEP, message: 'Waiting for approval in Assent' },
      });
    }, PROGRESS_EVERY_MS);
    const objection = await this.#checker.objection(params, withdrawal.signal);
    clearInterval(progress);
    if (objection === undefined) call.outcome = { forward: message };
    else if ('id' in message) {
      const reply = params.isToolCall
        ? refusal(message.id, params, objection)
        : rpcError(message.id, RPC_ERROR.request, objection);
      call.outcome = { reply };
    }
  }
}
