// A made-up day of four sessions in a real repository, for the Activity screen's test and picture.
import { once } from 'node:events';
import { rmSync } from 'node:fs';
import { request } from 'node:http';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import { dataFolder } from '../../src/main/store/data-folder.ts';
import { sh } from './checkpoints.ts';
import { commitAll, put } from './confined.ts';
import { conversation } from './sessions.ts';

const CART = 'export function total(items) {\n  return items.reduce((sum, item) => sum + item.price, 0);\n}\n';
const FILES = {
  'README.md': 'Shop\n',
  'package.json': '{ "scripts": { "test": "node --test" } }\n',
  'src/cart.js': CART,
  'src/legacy-total.js': 'export const total = 0;\n',
};

/** Calls over the socket as the hook does where the sandbox's wrapper is in place, so that commands count as confined. */
const overSocket = (agent, { ASSENT_HOME }) => ({
  id: agent.id,
  async call(method, path, body) {
    const headers = { authorization: `Bearer ${agent.key}`, 'content-type': 'application/json' };
    const socketPath = dataFolder(ASSENT_HOME).socket;
    const sent = request({ socketPath, method, headers, path: `${path}?wrapper=${body.session_id}` });
    return json((await once(sent.end(JSON.stringify(body)), 'response'))[0]);
  },
});

/** `gate.env` has its home and data folder. The last session's question is left waiting. */
export async function sampleDay(gate) {
  const { env } = gate;
  const [root, worktree] = [join(env.HOME, 'shop'), join(env.HOME, 'shop-search')];
  put(env.HOME, { '.gitconfig': '[user]\nname = Dev\nemail = dev@example.com\n[init]\ndefaultBranch = main\n' });
  commitAll(root, env, FILES);
  sh(root, `git worktree add -qb search ${worktree}; git checkout -qb fix-total`);
  await gate.addProject({ root });
  await gate.addRule('CommandLine', 'git push --force', 'Denied', { description: 'No force pushes' });
  const agent = overSocket(await gate.addAgent({ name: 'Claude Code' }), env);
  async function answering(calling, answer) {
    await gate.answer((await gate.waiting())[0], answer);
    return calling;
  }
  const done = { run: () => {} };
  const write = (session, folder, path, content) =>
    session.call('Write', { file_path: join(folder, path), content }, { run: () => put(folder, { [path]: content }) });

  const readme = conversation(agent, 'readme', root);
  await readme.prompt('Explain how orders are priced');
  for (const path of Object.keys(FILES)) await readme.read(path);
  await readme.report('Stop');

  const fix = conversation(agent, 'fix', root);
  await fix.prompt('Fix the cart total, add a test and push it');
  for (const path of Object.keys(FILES)) await fix.read(path);
  await fix.bash('git log --oneline -5');
  await write(fix, root, 'test/cart.test.js', "import { total } from '../src/cart.js';\n");
  await fix.bash('npm test', { run: () => 'Exit code 1' });
  const docs = fix.call('WebFetch', { url: 'https://docs.example.test/rounding', prompt: 'Rounding' });
  await answering(docs, { result: 'Allowed' });
  await write(fix, root, 'src/cart.js', CART.replace('item.price', 'item.price * item.quantity'));
  await fix.bash('rm src/legacy-total.js && npm test', { run: () => rmSync(join(root, 'src/legacy-total.js')) });
  await fix.bash('git push --force origin fix-total');
  await answering(fix.bash('git push origin fix-total', done), { result: 'Allowed' });
  await fix.report('Stop');

  const search = conversation(agent, 'search', worktree);
  await search.prompt('Add product search with typo tolerance');
  for (const path of Object.keys(FILES)) await search.read(path);
  await write(search, worktree, 'src/search.js', 'export const search = () => [];\n');

  const release = conversation(agent, 'release', root);
  await release.prompt('Prepare the 2.4 release');
  await release.read('package.json');
  const asking = release.bash('gh release create v2.4.0', { agent_id: '1', agent_type: 'release-notes' });
  asking.catch(() => {});
  await gate.waiting();
  return { root, agent, fix, search, release, asking };
}
