// Reads a file, if Assent allows it.
//   ASSENT_AGENT_KEY=… node examples/agent.ts FILE
import { readFile } from 'node:fs/promises';
import { guard, PermissionDenied } from 'assent';

const read = guard(
  (path: string) => readFile(path, 'utf8'),
  (path) => ({ permissionType: 'FileAccess', resource: path, access: 'read' }),
);

try {
  process.stdout.write(await read(process.argv[2] ?? 'README.md'));
} catch (error) {
  if (!(error instanceof PermissionDenied)) throw error;
  console.error(`Denied: ${error.message}`);
  process.exitCode = 1;
}
