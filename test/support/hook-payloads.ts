import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT, startGate } from './gate.ts';

/** Hook inputs captured from the real clients, named `<client>.<event>.<tool>.json`. */
export const PAYLOADS = join(ROOT, 'test/fixtures/payloads');
const ROUTES = { claude: 'claude-code', codex: 'codex', gemini: 'gemini-cli' };
export const payload = (name) => JSON.parse(readFileSync(join(PAYLOADS, name), 'utf8'));

/** A gate that asks about everything, and an agent that sends it those inputs. */
export async function hooked(t) {
  const gate = await startGate(t);
  await gate.board('PUT', '/api/policy', { packs: [] });
  const agent = await gate.addAgent();
  const send = (name, changes) =>
    agent.call('POST', `/api/hooks/${ROUTES[name.split('.')[0]]}`, { ...payload(name), ...changes });
  async function answering(name, answer, changes) {
    const pending = send(name, changes);
    const [question] = await gate.waiting();
    await gate.answer(question, answer);
    return { question, reply: await pending };
  }
  return { ...gate, send, answering };
}
