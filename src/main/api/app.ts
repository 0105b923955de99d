import { Hono } from 'hono';
import { bodyLimit } from 'hono/body-limit';
import { AssentError, ERROR_STATUS, messageOf, notFound } from '../../shared/errors.ts';
import { LIMITS } from '../../shared/limits.ts';
import type { Gate } from '../gate/gate.ts';
import { tooLarge } from './body.ts';
import { dispatch } from './dispatch.ts';
import { servePage } from './pages.ts';
import { checkReach } from './reach.ts';
import type { Door } from './route.ts';
import { ROUTES } from './routes/index.ts';

export type App = Hono<{ Bindings: Door }>;

const JSON_HEADERS = {
  'content-type': 'application/json',
  'cache-control': 'no-store',
  'x-content-type-options': 'nosniff',
};
const json = (value: unknown, status = 200) => new Response(JSON.stringify(value), { status, headers: JSON_HEADERS });

export function errorReply(error: unknown): Response {
  if (!(error instanceof AssentError)) console.error(error);
  const code = error instanceof AssentError ? error.code : 'internal';
  return json({ error: { code, message: messageOf(error) } }, ERROR_STATUS[code]);
}

/** The one route table. Every door calls `app.fetch(request, { door })`. */
export function createApp(gate: Gate): App {
  const app: App = new Hono();
  app.use(({ env }, next) => {
    checkReach(gate, env);
    return next();
  });
  const limitBody = bodyLimit({ maxSize: LIMITS.bodyBytes, onError: () => errorReply(tooLarge()) });
  // Hono's limit makes a stream of every body, which is slow. Node already holds one to the length that it states.
  app.use((call, next) =>
    Number(call.env.incoming?.headers['content-length']) <= LIMITS.bodyBytes ? next() : limitBody(call, next),
  );

  for (const route of ROUTES) {
    app.on(route.method, route.path, async (call) => {
      const reply = await dispatch(gate, route, call);
      if (reply instanceof Response) return reply;
      return reply === undefined ? new Response(null, { status: 204 }) : json(reply);
    });
  }
  app.all('/api/*', () => errorReply(notFound()));
  app.get('*', ({ req }) => servePage(gate.appRoot, req.path));
  app.notFound(() => errorReply(notFound()));
  app.onError(errorReply);
  return app;
}
