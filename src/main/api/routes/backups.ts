import { API } from '../../../shared/api/index.ts';
import { invalid } from '../../../shared/errors.ts';
import { backUp, backupPath } from '../../store/backups.ts';
import { route } from '../route.ts';

export const BACKUP_ROUTES = [
  route(API.instance.backUp, {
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
