import { app, dialog } from 'electron';
import { API } from '../../shared/api/index.ts';
import { DAY } from '../../shared/time.ts';
import { clipped, visible } from '../../shared/visible.ts';
import type { Desktop } from './context.ts';
import { allAgents } from './questions.ts';

const MOST_NAMED = 5;

/** Assent cannot see an idle session, so any agent that has called within a day and can still call may have one. */
async function agentsInUse(desktop: Desktop): Promise<string[]> {
  const [agents, { clients }] = await Promise.all([allAgents(desktop), desktop.call(API.clients.list)]);
  return agents
    .filter(({ lastCalledAt }) => lastCalledAt && Date.now() - Date.parse(lastCalledAt) < DAY)
    .filter(({ client, machine }) => machine ?? !clients.some(({ id, connected }) => id === client && !connected))
    .map(({ name }) => clipped(visible(name), 40));
}

async function agreesToQuit(desktop: Desktop): Promise<boolean> {
  const names = await agentsInUse(desktop);
  if (names.length === 0) return true;
  const { words, language } = desktop;
  const listed = names.length > MOST_NAMED ? [...names.slice(0, MOST_NAMED), '…'] : names;
  const { response } = await dialog.showMessageBox({
    type: 'warning',
    title: 'Assent',
    message: words('quitTitle'),
    detail: words('quitDetail', { agents: new Intl.ListFormat(language).format(listed) }),
    buttons: [words('keepRunning'), words('quit')],
    defaultId: 0,
    cancelId: 0,
  });
  return response === 1;
}

/** Returns what the Quit items do. A signal or a shutdown of the system quits with no warning. */
export function quitWithWarning(desktop: Desktop): () => void {
  let asking: Promise<unknown> | undefined;
  return () => {
    asking ??= agreesToQuit(desktop)
      // A broken gate must not keep the person from quitting.
      .catch(() => true)
      .then((agrees) => agrees && app.quit())
      .finally(() => (asking = undefined));
  };
}
