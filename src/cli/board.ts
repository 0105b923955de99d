import type { InputArgument, ReplyOf } from '../shared/api/call.ts';
import type { Contract } from '../shared/api/contract.ts';
import { CONFIRM_HEADER } from '../shared/bridge.ts';
import { replyOf } from '../shared/reply.ts';
import { savedLogin } from './saved-login.ts';
import { gateAddress, isNotRunning, send, type Call, bearer, type SendOptions, prepare } from './transport.ts';

const SAY_WAITING_AFTER_MS = 300;
export const BY_CONFIRMATION = { [CONFIRM_HEADER]: '1' };

/** Runs the call in this process without confirmation: no window is open, and hooks block agents while the gate is stopped. */
async function callStoppedGate<Reply>({ method, path, body }: Call, read: (reply: Response) => Promise<Reply>) {
  const { openGate } = await import('../main/startup/open-gate.ts');
  const gate = openGate();
  try {
    const request = new Request(`http://localhost${path}`, {
      method,
      body: body === undefined ? undefined : JSON.stringify(body),
    });
    return await read(await gate.app.fetch(request, { door: 'app' }));
  } finally {
    await gate.close();
  }
}

/** The saved login is not used for a remote gate or inside `assent run`. */
export function boardHeaders(): Record<string, string> {
  const { ASSENT_BOARD_KEY, ASSENT_URL, ASSENT_RUN_HEADERS } = process.env;
  const key = ASSENT_BOARD_KEY || (ASSENT_URL || ASSENT_RUN_HEADERS ? undefined : savedLogin()?.key);
  return key ? bearer(key) : BY_CONFIRMATION;
}

async function callRunningGate({ headers = boardHeaders(), ...call }: Call): Promise<Response | undefined> {
  const address = gateAddress();
  const hint =
    CONFIRM_HEADER in headers && 'socket' in address
      ? setTimeout(() => console.error('Waiting for you to confirm this in Assent…'), SAY_WAITING_AFTER_MS)
      : undefined;
  try {
    return await send(address, { ...call, headers });
  } catch (error) {
    if ('socket' in address && isNotRunning(error)) return undefined;
    throw error;
  } finally {
    clearTimeout(hint);
  }
}

/** Calls a board route and hands `read` the reply while it is still streaming. `headers` replace the credential. */
export async function streamFromBoard<Reply>(call: Call, read: (reply: Response) => Promise<Reply>): Promise<Reply> {
  const reply = await callRunningGate(call);
  if (reply?.status === 401 && !call.headers && !process.env.ASSENT_BOARD_KEY && !process.env.ASSENT_URL) {
    await reply.text();
    throw new Error('Your login has expired or was revoked. Run "assent login" or "assent logout".');
  }
  return reply ? read(reply) : callStoppedGate(call, read);
}

/** Calls a board route. Without a key a person confirms each call, so a command should make only one. */
export const board = <C extends Contract>(contract: C, ...input: InputArgument<C, SendOptions>) =>
  streamFromBoard(prepare(contract, ...input), replyOf<ReplyOf<C>>);
