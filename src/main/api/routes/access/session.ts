import { API } from '../../../../shared/api/index.ts';
import { AssentError } from '../../../../shared/errors.ts';
import { recordChange } from '../../../gate/record.ts';
import { boardActor } from '../../../identity/actors.ts';
import { daysFrom, issueKey } from '../../../identity/keys.ts';
import { isTeamMode } from '../../../network/in-force.ts';
import { homeCompanyId } from '../../permit.ts';
import { route } from '../../route.ts';

const BROWSER_KEY_DAYS = 7;

export const SESSION_ROUTES = [
  route(API.auth.redeemBrowserLink, {
    // A key, not a cookie: a browser sends a cookie to every port on loopback, an agent's own server included.
    handle({ gate, body }) {
      if (isTeamMode(gate)) throw new AssentError('unauthorized', 'People now sign in with an email and a password.');
      const userId = gate.signInLinks.redeem(body.code);
      if (!userId)
        throw new AssentError(
          'unauthorized',
          'This sign-in link was used already or has expired. Restart `assent serve` for a new one.',
        );
      const actor = boardActor(gate.store, userId);
      return gate.store.transaction(() => {
        recordChange(gate, actor, homeCompanyId(gate, actor), {
          what: 'POST /api/session',
          summary: 'Sign a browser in',
        });
        return issueKey(gate.store, { userId }, 'Browser', daysFrom(gate.now(), BROWSER_KEY_DAYS));
      });
    },
  }),
];
