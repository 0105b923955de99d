// npm runs this before it packs Assent or installs it from git, which need a build, and also after a plain install in
// a checkout, which does not. It runs on the system's Node.
import { realpathSync } from 'node:fs';
import { ROOT, npm } from './setup/system.mjs';

const { npm_command: command, npm_config_local_prefix: project = ROOT, npm_config_global: isGlobal } = process.env;
const isPlainInstall = ['install', 'ci'].includes(command) && isGlobal !== 'true' && realpathSync(project) === ROOT;

if (!isPlainInstall) npm(['run', 'build']);
