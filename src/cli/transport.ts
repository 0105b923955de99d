import { once } from 'node:events';
import http, { type IncomingMessage } from 'node:http';
import https from 'node:https';
import { Readable } from 'node:stream';
import type { Method } from '../shared/bridge.ts';

/** A gate's socket, or its address. */
export type GateAddress = { socket: string } | { url: string };

export interface Call {
  method: Method;
  path: string;
  body?: unknown;
  headers?: Record<string, string>;
  signal?: AbortSignal;
}

/** Not `fetch`, which has no sockets and gives up on a reply that waits five minutes for a person. */
export async function send(address: GateAddress, { method, path, body, headers, signal }: Call): Promise<Response> {
  const url = new URL(path, 'url' in address ? address.url : 'http://localhost');
  const payload = body === undefined ? '' : JSON.stringify(body);
  const request = (url.protocol === 'https:' ? https : http).request(url, {
    method,
    signal,
    socketPath: 'socket' in address ? address.socket : undefined,
    headers: { 'content-type': 'application/json', 'content-length': Buffer.byteLength(payload), ...headers },
  });
  const [reply] = (await once(request.end(payload), 'response')) as [IncomingMessage];
  const status = reply.statusCode ?? 500;
  if (status === 204) reply.resume();
  return new Response(status === 204 ? null : Readable.toWeb(reply), { status });
}

export const isNotRunning = (error: unknown) =>
  ['ENOENT', 'ECONNREFUSED'].includes((error as NodeJS.ErrnoException).code ?? '');
