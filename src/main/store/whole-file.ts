import { createWriteStream, rmSync } from 'node:fs';
import { rename } from 'node:fs/promises';
import { pipeline } from 'node:stream/promises';

/** Streams into a private file that gets its name only once it is whole, so a failure leaves an existing one as it was. */
export async function streamToWholeFile(
  path: string,
  chunks: AsyncIterable<unknown> | Iterable<unknown>,
  signal?: AbortSignal,
) {
  const partial = `${path}.${process.pid}.part`;
  try {
    await pipeline(chunks, createWriteStream(partial, { flags: 'wx', mode: 0o600 }), { signal });
    await rename(partial, path);
  } finally {
    rmSync(partial, { force: true });
  }
}
