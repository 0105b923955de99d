import { AssentError, type ErrorCode } from './errors.ts';

/** The value of a reply from the gate, or its error thrown. */
export function readReply<Reply>(status: number, body: string): Reply {
  const value: unknown = body === '' ? undefined : JSON.parse(body);
  if (status >= 200 && status < 300) return value as Reply;
  const { error } = (value ?? {}) as { error?: { code: ErrorCode; message: string } };
  throw new AssentError(error?.code ?? 'internal', error?.message ?? `Assent answered with status ${status}.`);
}

export const replyOf = async <Reply>(reply: Response) => readReply<Reply>(reply.status, await reply.text());
