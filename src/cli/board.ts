import { CONFIRM_HEADER } from '../main/api/confirm.ts';
import { dataFolder } from '../main/store/data-folder.ts';
import type { Method } from '../shared/bridge.ts';
import { readReply } from '../shared/reply.ts';
import { isNotRunning, send, type Call } from './transport.ts';

const SAY_WAITING_AFTER_MS = 300;

/** With no gate running there is no window to confirm in, and no hooked agent can be running this. */
async function callStoppedGate<Reply>({ method, path, body }: Call, read: (reply: Response) => Promise<Reply>) {
  const [{ openGate }, { createApp }] = await Promise.all([
    import('../main/gate/gate.ts'),
    import('../main/api/app.ts'),
  ]);
  const gate = openGate();
  try {
    const request = new Request(`http://localhost${path}`, {
      method,
      body: body === undefined ? undefined : JSON.stringify(body),
    });
    return await read(await createApp(gate).fetch(request, { door: 'app' }));
  } finally {
    await gate.close();
  }
}

async function callRunningGate(call: Call): Promise<Response | undefined> {
  const { ASSENT_BOARD_KEY: key, ASSENT_URL: url } = process.env;
  const headers: Record<string, string> = key ? { authorization: `Bearer ${key}` } : { [CONFIRM_HEADER]: '1' };
  const hint =
    key || url
      ? undefined
      : setTimeout(() => console.error('Waiting for you to confirm this in Assent…'), SAY_WAITING_AFTER_MS);
  try {
    return await send(url ? { url } : { socket: dataFolder().socket }, { ...call, headers });
  } catch (error) {
    if (!url && isNotRunning(error)) return undefined;
    throw error;
  } finally {
    clearTimeout(hint);
  }
}

/** Calls a board route and hands `read` the reply while it is still streaming. */
export async function streamFromBoard<Reply>(call: Call, read: (reply: Response) => Promise<Reply>): Promise<Reply> {
  const reply = await callRunningGate(call);
  return reply ? read(reply) : callStoppedGate(call, read);
}

/** Calls a board route. Without a key a person confirms each call, so a command should make only one. */
export const board = <Reply>(method: Method, path: string, body?: unknown) =>
  streamFromBoard({ method, path, body }, async (reply) => readReply<Reply>(reply.status, await reply.text()));
