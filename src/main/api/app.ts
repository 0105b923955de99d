import { Hono } from 'hono';
import { AssentError, ERROR_STATUS, notFound, errorBody } from '../../shared/errors.ts';
import type { Network } from '../network/network.ts';
import { dispatch, type DispatchParts } from './dispatch.ts';
import { servePage } from './pages.ts';
import { checkReach } from './reach.ts';
import type { Door, Route } from './route.ts';
import { CachingRouter } from './router.ts';

export type App = Hono<{ Bindings: Door }>;

const JSON_HEADERS = {
  'content-type': 'application/json',
  'cache-control': 'no-store',
  'x-content-type-options': 'nosniff',
};
const json = (value: unknown, status = 200) => new Response(JSON.stringify(value), { status, headers: JSON_HEADERS });

export function errorReply(error: unknown): Response {
  if (!(error instanceof AssentError)) console.error(error);
  const body = errorBody(error);
  return json(body, ERROR_STATUS[body.error.code]);
}

/** Serves the routes and the screens. Every transport calls `app.fetch(request, { door })`. */
export function createApp(routes: readonly Route[], parts: DispatchParts, network: Network, appRoot: string): App {
  const app: App = new Hono({ router: new CachingRouter() });
  for (const route of routes) {
    app.on(route.method, route.path, async (call) => {
      const reply = await dispatch(parts, route, call, checkReach(network, call.env));
      if (reply instanceof Response) return reply;
      return reply === undefined ? new Response(null, { status: 204 }) : json(reply);
    });
  }
  app.notFound(({ req, env }) => {
    checkReach(network, env);
    if (!['GET', 'HEAD'].includes(req.method) || /^\/api(\/|$)/.test(req.path)) throw notFound();
    return servePage(appRoot, req.path);
  });
  app.onError(errorReply);
  return app;
}
