import { z } from 'zod';
import { NewKey } from '../../../../shared/agent.ts';
import { AssentError } from '../../../../shared/errors.ts';
import { issueKey } from '../../../identity/keys.ts';
import { route } from '../../route.ts';

const BROWSER_KEY_MS = 7 * 24 * 3_600_000;

export const SESSION_ROUTES = [
  route({
    method: 'POST',
    path: '/api/session',
    action: 'anyone',
    summary: "Trade a sign-in link's code for a board key",
    body: z.object({ code: z.string().max(200) }),
    reply: NewKey,
    // A key, not a cookie: a browser sends a cookie to every port on loopback, an agent's own server included.
    handle({ gate, body }) {
      const userId = gate.signInLinks.redeem(body.code);
      if (!userId)
        throw new AssentError(
          'unauthorized',
          'This sign-in link was used already or has expired. Restart `assent serve` for a new one.',
        );
      return issueKey(gate.store, { userId }, 'Browser', new Date(gate.now() + BROWSER_KEY_MS).toISOString());
    },
  }),
];
