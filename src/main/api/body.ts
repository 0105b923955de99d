import { AssentError, invalid, messageOf } from '../../shared/errors.ts';
import { LIMITS } from '../../shared/limits.ts';

const utf8 = new TextDecoder('utf-8', { fatal: true });

export const tooLarge = () =>
  new AssentError('too_large', `The body is over the limit of ${LIMITS.bodyBytes / 1024 / 1024} MiB.`);

/** Nothing for an empty body. */
export async function readJson(request: Request): Promise<unknown> {
  const bytes = await request.arrayBuffer();
  if (bytes.byteLength === 0) return undefined;
  try {
    return JSON.parse(utf8.decode(bytes));
  } catch (error) {
    throw invalid(`The body is not valid JSON: ${messageOf(error)}`);
  }
}
