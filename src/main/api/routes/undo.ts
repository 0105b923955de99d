import { API } from '../../../shared/api/index.ts';
import { LATEST_SESSION } from '../../../shared/api/undo.ts';
import type { Changes } from '../../audit/changes.ts';
import type { Checkpoints } from '../../checkpoints/checkpoints.ts';
import { route } from '../route.ts';

/** `sessionOf` turns the id in a path into the key that checkpoints are stored under, or throws `notFound`. */
export const undoRoutes = (checkpoints: Checkpoints, changes: Changes, sessionOf: (id: string) => string) => [
  route(API.undo.calls, { handle: ({ params }) => ({ calls: checkpoints.calls(sessionOf(params.id)) }) }),
  route(API.undo.files, {
    handle: async ({ params }) => ({ files: await checkpoints.changes(sessionOf(params.id), Number(params.call)) }),
  }),
  route(API.undo.diff, {
    handle: ({ params, body }) => checkpoints.diff(sessionOf(params.id), Number(params.call), body.path),
  }),
  route(API.undo.preview, {
    handle({ params: { id }, body: { folder, ...target } }) {
      const session = id === LATEST_SESSION && folder ? checkpoints.latestSessionIn(folder) : sessionOf(id);
      return checkpoints.preview(session, target);
    },
  }),
  route(API.undo.previewDiff, { handle: ({ params, body }) => checkpoints.previewDiff(sessionOf(params.id), body) }),
  route(API.undo.run, {
    handle({ params, body, asChange }) {
      const session = sessionOf(params.id);
      return changes.perform(() => checkpoints.undo(session, body), asChange([]));
    },
  }),
];
