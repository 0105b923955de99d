// Usage: checkpoint-process.ts DATA_FOLDER ROOT call|undo. It is there to be killed part of the way.
import { openCheckpoints } from '../support/checkpoints.ts';

const [folder, root, action] = process.argv.slice(2);
const { checkpoints, call, close } = openCheckpoints({ after() {} }, { folder });
await (action === 'undo' ? checkpoints.undo('A') : call(root, 'true', { session: 'killed' }));
await close();
