import { isAbsolute } from 'node:path';
import { z } from 'zod';
import { invalid } from '../../../shared/errors.ts';
import { LIMITS } from '../../../shared/limits.ts';
import { backUp, backupPath } from '../../store/backups.ts';
import { route } from '../route.ts';

export const BACKUP_ROUTES = [
  route({
    method: 'POST',
    path: '/api/backups',
    action: 'instance:manage',
    summary: 'Back up the rules, keys and audit log',
    body: z.strictObject({
      file: z.string().max(LIMITS.pathLength).refine(isAbsolute, 'must be a full path').optional(),
    }),
    reply: z.object({ file: z.string() }),
    changes: [],
    async handle({ gate: { store, folder }, door, body }) {
      // Holding a key is not leave to write anywhere on the gate's machine.
      if (body.file && door === 'tcp') throw invalid("A backup's file can be named only on the gate's own machine.");
      const file = body.file ?? backupPath(folder.database, 'backup');
      await backUp(store.db, file);
      return { file };
    },
  }),
];
