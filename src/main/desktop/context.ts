import { join } from 'node:path';
import { app } from 'electron';
import { callTo, type InputArgument, type ReplyOf } from '../../shared/api/call.ts';
import { type Contract } from '../../shared/api/contract.ts';
import type { Method } from '../../shared/bridge.ts';
import { AssentError } from '../../shared/errors.ts';
import type { LiveEvents } from '../../shared/events.ts';
import { translator } from '../../shared/messages/catalog.ts';
import { DESKTOP } from '../../shared/messages/desktop.ts';
import { msg } from '../../shared/messages/index.ts';
import { replyOf } from '../../shared/reply.ts';
import type { Settings } from '../../shared/settings.ts';
import { errorReply, type App } from '../api/app.ts';
import type { Network } from '../network/network.ts';
import { APP_ROOT } from '../startup/installation.ts';

/** What the desktop needs of the gate. */
interface Parts {
  app: App;
  events: LiveEvents;
  network: Network;
  dataFolder: string;
  settings: () => Settings;
  onClose: (release: () => unknown) => void;
}

/** The settings, words and routes that the desktop's windows, tray and notifications share. */
export class Desktop {
  readonly gate: Parts;
  #isClosed = false;

  constructor(gate: Parts) {
    this.gate = gate;
    gate.onClose(() => (this.#isClosed = true));
  }

  get settings(): Settings {
    return this.gate.settings();
  }

  get language(): string {
    return this.settings.language === 'system' ? app.getLocale() : this.settings.language;
  }

  get words() {
    return translator(DESKTOP, this.language);
  }

  icon(name: string): string {
    return join(APP_ROOT, 'resources/icons', `${name}.png`);
  }

  /** Calls a route as the desktop's person, so that it is authorized and audited like any other call. */
  async fetch(method: Method, path: string, body?: string): Promise<Response> {
    if (this.#isClosed) return errorReply(new AssentError('unavailable', msg('error.quitting')));
    return this.gate.app.fetch(new Request(`http://localhost${path}`, { method, body }), { door: 'app' });
  }

  async call<C extends Contract>(contract: C, ...input: InputArgument<C>) {
    const { method, path, body } = callTo(contract, ...input);
    return replyOf<ReplyOf<C>>(await this.fetch(method, path, body === undefined ? undefined : JSON.stringify(body)));
  }

  /** Runs `apply` now, and again whenever the settings change. */
  followSettings(apply: (settings: Settings) => void) {
    apply(this.settings);
    this.gate.onClose(this.gate.events.subscribe(({ topic }) => topic === 'settings' && apply(this.settings)));
  }
}
