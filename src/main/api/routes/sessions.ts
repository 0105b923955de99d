import { API } from '../../../shared/api/index.ts';
import type { SessionBrowser } from '../../sessions/browser.ts';
import { route } from '../route.ts';

export const sessionRoutes = (sessions: SessionBrowser) => [
  route(API.sessions.list, { handle: ({ by, query }) => sessions.list(by, query) }),
  route(API.sessions.show, { handle: ({ by, params, query }) => sessions.show(by, params.id, query) }),
  route(API.sessions.stop, {
    changes: ['sessions'],
    handle: ({ by, params }) => sessions.setStopped(by, params.id, true),
  }),
  route(API.sessions.resume, {
    changes: ['sessions'],
    handle: ({ by, params }) => sessions.setStopped(by, params.id, false),
  }),
];
