import type { Readable } from 'node:stream';
import { z } from 'zod';
import { invalid } from '../../../shared/errors.ts';
import { msg } from '../../../shared/messages/index.ts';

export type Message = Record<string, unknown>;

declare global {
  interface JSON {
    rawJSON(source: string): unknown;
  }
}

const NEWLINE = 0x0a;
const PROTOCOL_FIELDS = ['id', 'method', 'params', 'name', 'arguments'];

export const TOOL_CALL = 'tools/call';

/** The stream's lines, as bytes. Not `readline`, which also ends a line at characters that JSON allows in a string. */
export async function* linesOf(stream: Readable): AsyncGenerator<Buffer> {
  let parts: Buffer[] = [];
  for await (let chunk of stream as AsyncIterable<Buffer>) {
    for (let end; (end = chunk.indexOf(NEWLINE)) >= 0; chunk = chunk.subarray(end + 1)) {
      yield Buffer.concat([...parts, chunk.subarray(0, end + 1)]);
      parts = [];
    }
    if (chunk.length > 0) parts.push(chunk);
  }
  if (parts.length > 0) yield Buffer.concat([...parts, Buffer.of(NEWLINE)]);
}

/** `JSON.parse`, but a number that would be written back otherwise, such as a 64-bit id, keeps its digits. */
export const parseExactly = (text: string): unknown =>
  JSON.parse(text, (_key, value: unknown, context?: { source: string }) =>
    typeof value === 'number' && context && String(value) !== context.source ? JSON.rawJSON(context.source) : value,
  );

export const isObject = (value: unknown): value is Message =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

/** A request's id as a key: `1` and `"1"` differ. */
export const keyOf = (id: unknown) => JSON.stringify(id);

const folded = (text: string) => text.normalize('NFKC').toLowerCase();
const mimics = (text: string, name: string) => text !== name && folded(text).split('\0')[0]?.trim() === name;

/** Throws for a message that some server would read differently: Go's parser, for one, takes `Method` for `method`. */
export function unambiguous(message: unknown): Message {
  if (!isObject(message)) throw invalid(msg('error.request.mcpNotObject'));
  const { method, params } = message;
  const fields = [message, method === TOOL_CALL && isObject(params) ? params : {}].flatMap(Object.keys);
  const odd = fields.find((field) => PROTOCOL_FIELDS.some((name) => mimics(field, name)));
  if (odd) throw invalid(msg('error.request.mcpAmbiguousField', { field: odd }));
  if (method !== undefined && (typeof method !== 'string' || mimics(method, TOOL_CALL)))
    throw invalid(msg('error.request.mcpMethod'));
  return message;
}

const MetaText = z.string().optional().catch(undefined);

export const CallParams = z.object({
  name: z.string(),
  arguments: z.unknown().optional(),
  _meta: z
    .looseObject({
      'claudecode/toolUseId': MetaText,
      callId: MetaText,
      'io.modelcontextprotocol/protocolVersion': MetaText,
    })
    .nullish(),
});
export type CallParams = z.infer<typeof CallParams>;

/** A refusal is sent as a tool error, which clients show to the model. */
export const refusal = (id: unknown, { _meta }: CallParams, text: string): Message => ({
  jsonrpc: '2.0',
  id,
  result: {
    content: [{ type: 'text', text }],
    isError: true,
    resultType: _meta?.['io.modelcontextprotocol/protocolVersion'] ? 'complete' : undefined,
  },
});

export const RPC_ERROR = { parse: -32700, request: -32600 } as const;

export const rpcError = (id: unknown, code: number, message: string): Message => ({
  jsonrpc: '2.0',
  id: id ?? null,
  error: { code, message: `Assent did not pass this on. ${message}` },
});
