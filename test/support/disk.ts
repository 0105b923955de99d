import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { scratchFolder, startGate } from './gate.ts';
import { assertAll } from './verdicts.ts';

/** A gate whose project `shop` lies in a real home folder, with these further files and links. */
export async function onDisk(t, files, links = {}, project = {}) {
  const home = scratchFolder({
    'shop/.git/HEAD': '',
    'shop/src/a.ts': '',
    'blog/post.md': '',
    'blog/deep/x': '',
    '.ssh/id_rsa': '',
    ...files,
  });
  const cwd = join(home, 'shop');
  for (const [link, target] of Object.entries(links)) symlinkSync(target, join(cwd, link));
  const gate = await startGate(t, { home });
  await gate.addProject({ root: cwd, ...project });
  const agent = await gate.addAgent();
  return { gate, home, expect: (result, requests) => assertAll(agent, result, requests, { cwd }) };
}
