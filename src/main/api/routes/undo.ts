import { API } from '../../../shared/api/index.ts';
import { LATEST_SESSION } from '../../../shared/api/undo.ts';
import type { Changes } from '../../audit/changes.ts';
import type { Checkpoints } from '../../checkpoints/checkpoints.ts';
import { route } from '../route.ts';

export const undoRoutes = (checkpoints: Checkpoints, changes: Changes) => [
  route(API.undo.calls, {
    handle: ({ params }) => ({ calls: checkpoints.calls(checkpoints.sessionNamed(params.id)) }),
  }),
  route(API.undo.files, {
    handle: async ({ params }) => ({
      files: await checkpoints.changes(checkpoints.sessionNamed(params.id), Number(params.call)),
    }),
  }),
  route(API.undo.diff, {
    handle: ({ params, body }) => checkpoints.diff(checkpoints.sessionNamed(params.id), Number(params.call), body.path),
  }),
  route(API.undo.preview, {
    handle({ params: { id }, body: { folder, ...target } }) {
      const session =
        id === LATEST_SESSION && folder ? checkpoints.latestSessionIn(folder) : checkpoints.sessionNamed(id);
      return checkpoints.preview(session, target);
    },
  }),
  route(API.undo.previewDiff, {
    handle: ({ params, body }) => checkpoints.previewDiff(checkpoints.sessionNamed(params.id), body),
  }),
  route(API.undo.run, {
    handle({ params, body, asChange }) {
      return changes.perform(() => checkpoints.undo(checkpoints.sessionNamed(params.id), body), asChange(['sessions']));
    },
  }),
];
