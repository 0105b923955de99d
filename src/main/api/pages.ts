import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { getMimeType } from 'hono/utils/mime';
import { notFound } from '../../shared/errors.ts';

// Inline styles are for the editor and for positioned popovers; no inline script runs.
const HEADERS = {
  'content-security-policy':
    "default-src 'none'; script-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data:; font-src 'self'; " +
    "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
  'x-content-type-options': 'nosniff',
  'referrer-policy': 'no-referrer',
  'cache-control': 'no-cache',
};

/** The built screens, for a browser and for the desktop's windows alike. Any other address is a screen of the console. */
export async function servePage(appRoot: string, path: string): Promise<Response> {
  const file = /^\/(assets\/)?[\w-][\w.-]*\.\w+$/.test(path) ? path : '/index.html';
  const bytes = await readFile(join(appRoot, 'out/renderer', file)).catch(() => {
    throw notFound();
  });
  return new Response(bytes, {
    headers: { ...HEADERS, 'content-type': getMimeType(file) ?? 'application/octet-stream' },
  });
}
