import { AssentError } from '../../shared/errors.ts';
import type { Gate } from '../gate/gate.ts';
import type { Door } from './route.ts';

const LOOPBACK_NAMES = ['127.0.0.1', 'localhost', '[::1]'];

/** Stage 1. Keeps out web pages, which can reach loopback by a rebound name or from their own origin. */
export function checkReach(_gate: Gate, door: Door['door'], host: string | undefined, origin: string | undefined) {
  if (door === 'app') return;
  if (door === 'tcp' && !LOOPBACK_NAMES.includes(host?.toLowerCase().replace(/:\d+$/, '') ?? '')) {
    throw new AssentError('forbidden', 'This Host is not one that Assent answers to. Use 127.0.0.1 or localhost.');
  }
  if (origin !== undefined && origin !== `http://${host}`) {
    throw new AssentError('forbidden', 'Requests from another Origin are refused.');
  }
}
