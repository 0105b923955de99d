// Which of a client's requests the gate must judge.
import { parseInput } from '../../../shared/input.ts';
import { mentionsOf } from '../arguments.ts';
import { CallParams, isObject, TOOL_CALL, type Message } from './messages.ts';

/** A tool call, or another request that names a path or a web address. For the latter, `name` is its method. */
export interface Judged extends CallParams {
  isToolCall: boolean;
}

/** These read nothing that they name. Any other method, a future one too, is searched for paths and addresses. */
const READS_NOTHING = /^(initialize|ping|server\/discover|logging\/setLevel|resources\/unsubscribe|notifications\/.*)$/;

/** Throws for a request that is malformed or past a limit. */
export function judgedPartOf({ method, params }: Message): Judged | undefined {
  if (method === TOOL_CALL) return { ...parseInput(CallParams, params), isToolCall: true };
  if (typeof method !== 'string' || READS_NOTHING.test(method)) return undefined;
  const { _meta, cursor, requestState, inputResponses, ...named } = isObject(params) ? params : { params };
  if (mentionsOf(named, 'read').length === 0) return undefined;
  return { ...parseInput(CallParams, { name: method, arguments: named, _meta }), isToolCall: false };
}
