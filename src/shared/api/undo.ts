import { z } from 'zod';
import {
  CheckpointedCall,
  FileChange,
  FileDiff,
  RecordedPath,
  UndoPreview,
  UndoRequest,
  UndoResult,
  UndoTarget,
} from '../undo.ts';
import { contracts } from './contract.ts';

// Checkpoints hold the files of the gate's own machine, so every route needs the right to its disk.
const action = 'instance:manage';

/** In place of a session's id in a preview: the session that last had a checkpoint in `folder`. */
export const LATEST_SESSION = 'latest';

export const undo = contracts('undo', {
  calls: {
    method: 'GET',
    path: '/api/agent-sessions/:id/checkpoints',
    action,
    reply: z.object({ calls: z.array(CheckpointedCall) }),
  },
  files: {
    method: 'GET',
    path: '/api/agent-sessions/:id/checkpoints/:call/files',
    action,
    reply: z.object({ files: z.array(FileChange) }),
  },
  diff: {
    method: 'POST',
    path: '/api/agent-sessions/:id/checkpoints/:call/diff',
    action,
    body: z.strictObject({ path: RecordedPath }),
    reply: FileDiff,
  },
  preview: {
    method: 'POST',
    path: '/api/agent-sessions/:id/undo/preview',
    action,
    body: UndoTarget.extend({ folder: RecordedPath.optional() }),
    reply: UndoPreview,
  },
  previewDiff: {
    method: 'POST',
    path: '/api/agent-sessions/:id/undo/diff',
    action,
    body: UndoTarget.required({ path: true }),
    reply: FileDiff,
  },
  run: {
    method: 'POST',
    path: '/api/agent-sessions/:id/undo',
    action,
    body: UndoRequest,
    reply: UndoResult,
  },
});
