import { hostname } from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import { API } from '../../../shared/api/index.ts';
import type { Answer, Approval } from '../../../shared/approval.ts';
import { CONFIRM_HEADER } from '../../../shared/bridge.ts';
import { AssentError, messageOf } from '../../../shared/errors.ts';
import { board, boardHeaders } from '../../board.ts';
import { refuseAgents } from '../../only-people.ts';
import { oneLine } from '../../output.ts';
import { bearer, callGate, gateAddress, isNotRunning } from '../../transport.ts';
import { printOutcome } from '../approvals.ts';
import { QuestionScreen } from './question-screen.ts';
import { HELP } from './typed-line.ts';

const POLL_MS = 1000;
const PATIENCE_MS = 30_000;

type Headers = Record<string, string>;

/** The saved key, or else one that the person confirms and that is revoked afterwards. */
async function withKey(work: (headers: Headers) => Promise<void>) {
  const saved = boardHeaders();
  if (!(CONFIRM_HEADER in saved)) return work(saved);
  const { id, key } = await board(API.keys.add, { body: { name: `Watching on ${hostname()}`.slice(0, 100), days: 1 } });
  const headers = bearer(key);
  await work(headers).finally(() => board(API.keys.revoke, { params: { id }, headers }));
}

async function follow(headers: Headers) {
  const quit = new AbortController();
  const sending = () => ({ headers, signal: AbortSignal.timeout(PATIENCE_MS) });
  const answer = ({ id, companyId }: Approval, body: Answer) =>
    callGate(gateAddress(), API.approvals.answer, { params: { id }, companyId, body, ...sending() }).then(
      (outcome) => printOutcome(outcome, body.remember !== undefined),
      (error: unknown) => console.log(`Not answered: ${oneLine(messageOf(error))}`),
    );
  const screen = new QuestionScreen(answer, () => quit.abort());
  for (const signal of ['SIGHUP', 'SIGTERM']) process.once(signal, () => screen.close());
  screen.say('Watching for questions. Type one of these, then Enter:', HELP);

  let isLost = false;
  while (!quit.signal.aborted) {
    try {
      const questions = await callGate(gateAddress(), API.approvals.list, sending());
      if (isLost) screen.say('Assent answers again.');
      isLost = false;
      screen.show(questions);
    } catch (error) {
      if (error instanceof AssentError && ['unauthorized', 'forbidden'].includes(error.code)) {
        screen.close();
        throw error;
      }
      if (!isLost) screen.say('Assent does not answer. Still trying…');
      isLost = true;
    }
    await sleep(POLL_MS, undefined, { signal: quit.signal }).catch(() => undefined);
  }
}

export async function watch() {
  refuseAgents();
  if (!process.stdin.isTTY || !process.stdout.isTTY)
    throw new Error('"assent watch" needs a terminal. Over SSH, use ssh -t.');
  await callGate(gateAddress(), API.instance.status).catch((cause: unknown) => {
    throw isNotRunning(cause)
      ? new Error('Assent is not running. Open the app, or run "assent serve".', { cause })
      : cause;
  });
  await withKey(follow);
}
