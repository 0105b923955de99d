import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join } from 'node:path';
import { app } from 'electron';
import { localizedOf, AssentError } from '../../shared/errors.ts';
import { msg } from '../../shared/messages/index.ts';
import { autostartFile } from '../clients/connection/login-entry.ts';
import { ownAppImage } from '../startup/installation.ts';
import { autostartEntry } from './autostart-entry.ts';
import type { Desktop } from './context.ts';
import type { Problems } from './problems.ts';

const isUsualFolder = (dataFolder: string) => dataFolder === join(homedir(), '.assent');

function ownArguments(): string[] {
  const inherited = process.argv.filter((argument) => /^--(no-sandbox$|ozone-platform=)/.test(argument));
  return [...inherited, ...(app.isPackaged ? [] : [app.getAppPath()]), '--hidden'];
}

function setAutostart(isOn: boolean, dataFolder: string) {
  const file = autostartFile({ home: homedir(), env: process.env, dataFolder });
  if (!isOn) return rmSync(file, { force: true });
  const program = ownAppImage() ?? process.execPath;
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, autostartEntry(['env', `ASSENT_HOME=${dataFolder}`, program, ...ownArguments()]));
}

function setLoginItem(isOn: boolean, dataFolder: string) {
  // A login item carries no environment, and on macOS no arguments either.
  const isPossible = isUsualFolder(dataFolder) && (app.isPackaged || process.platform === 'win32');
  if (isPossible) app.setLoginItemSettings({ openAtLogin: isOn, args: ownArguments().map((each) => `"${each}"`) });
  else if (isOn) throw new AssentError('conflict', msg('error.system.needsPackagedApp'));
}

/** Also applied at every start, since the app may have moved or the setting changed while it was not running. */
export function followStartAtLogin(desktop: Desktop, problems: Problems) {
  let applied: boolean | undefined;
  desktop.followSettings(({ startAtLogin }) => {
    if (startAtLogin === applied) return;
    applied = startAtLogin;
    try {
      (process.platform === 'linux' ? setAutostart : setLoginItem)(startAtLogin, desktop.gate.dataFolder);
      problems.clear('login');
    } catch (error) {
      problems.report('login', msg('desktop.loginFailed', { cause: localizedOf(error) }));
    }
  });
}

export const wasOpenedAtLogin = () => process.platform === 'darwin' && app.getLoginItemSettings().wasOpenedAtLogin;
