// The paths that hold secrets or give control. The lists are in lower case, and are matched against folded paths.
// Most hold in any folder, since a project and another user's home have such files too. `name~1` is a Windows short name.
import { baseName, folded, isWindowsPath, isWithin, segmentsOf } from '../../shared/paths.ts';
import { ofEveryClient } from '../clients/profiles.ts';
import { globList, inAnyFolder, matchExactly, matchWithin } from './path-globs.ts';
import { WINDOWS_CONTROL_PATHS, WINDOWS_ONCE_ONLY_PATHS, WINDOWS_SECRET_PATHS } from './windows/sensitive-paths.ts';

const clients = (field: Parameters<typeof ofEveryClient>[0]) => ofEveryClient(field).join(' ');

/** The names of secret files, unless they are also among `SAMPLE_NAMES`. */
const SECRET_NAMES = globList(`
  *.env .env[._~-]* env~[0-9] .envrc .dev.vars id_{rsa,dsa,ecdsa,ed25519}*
  *.{pem,key,p8,p12,pfx,jks,keystore,kdbx,ppk,ovpn}{,.bak,.old,.orig,~} *.tfstate{,.backup} *.tfvars{,.json}
  .terraformrc .dockercfg auth.json .npmrc .yarnrc.yml .pypirc [._]netrc .pgpass .my.cnf .git-credentials .htpasswd
  .vault-token .s3cfg .boto .*_history {,.}{credentials,secret,secrets}{,.*}.{json,yaml,yml,toml,ini,txt,xml}
  .{credentials,secret,secrets} {service{,-,_}account,client_secret}*.json kubeconfig krb5cc_* ${clients('secretNames')}
`);

const SAMPLE_NAMES = globList(`
  *[._-]{example,sample,template,dist,defaults,pub} *.{example,sample,template,schema,test}.{json,yaml,yml,toml}
  {example,sample}.*
`);

/** Each of these is secret with everything in it, and so are the names in it. */
export const SECRET_PATHS = [
  ...inAnyFolder(`
    .secrets config/credentials ssh~[0-9] .ssh .aws .gnupg .kube .azure .password-store .docker/config.json
    .{cargo,gem}/credentials .m2/settings.xml .gradle/gradle.properties
    .config/{gcloud,gh,hub,glab-cli,op,rclone,doctl,sops,github-copilot,google-chrome,chromium,bravesoftware}
    .local/share/keyrings .mozilla ${clients('secretPaths')}
    library/{keychains,cookies} library/application?support/{google/chrome,firefox}
    appdata/{local,roaming}/{google/chrome,mozilla,microsoft/{credentials,edge}} windows/system32/config
  `),
  ...globList(`
    {,/private}/etc/{{,g}shadow{,-},master.passwd,ssh/ssh_host_*,ssl/private} {,/var,/private/var}/run/secrets
    /proc/{[0-9]*,self,thread-self} /dev/{mem,kmem,[sv]d[a-z],[sv]d[a-z][0-9]*,nvme?*,{,r}disk?*}
  `),
];

/** Secret files in a folder that may also hold source code, unless their names are among `SAMPLE_NAMES`. */
const SECRET_FILES = inAnyFolder('secrets/*.{txt,json,yaml,yml,toml}');

/** Settings files that are secret to read when they hold a token, and only then, even if `SECRET_NAMES` has them. */
export const TOKEN_FILES = inAnyFolder(`
  {,.}mcp.json mcp[-_]{config,settings}.json claude_desktop_config.json .{vscode,zed}/settings.json
  ${clients('tokenFiles')}
  .git/**/{config,config.worktree} .gitconfig{,.local} .config/git/config .gitmodules .lfsconfig
  .npmrc .yarnrc{,.yml} {,.}bunfig.toml pip.{conf,ini} uv.toml .condarc .cargo/config{,.toml} .bundle/config .gemrc
  gradle.properties nuget.config .sentryclirc [._]curlrc .wgetrc
  .{bash_profile,bashrc,profile,zshrc,zshenv,zprofile}{,.local} .config/fish/config.fish
`);

/** Writing in one of these could switch the hook off or run code outside it, so it is allowed once only. */
export const ONCE_ONLY_PATHS = inAnyFolder(`
  .assent/rules.json assent~[0-9] .mcp.json {git,mcp}~[0-9]{,.jso} ${clients('onceOnlyPaths')}
  .git/**/{hooks,config,config.worktree} .husky .githooks .gitconfig .config/git
  .{bash_profile,bash_login,bash_logout,bash_aliases,bashrc,profile,zshrc,zshenv,zprofile,zlogin,zlogout,kshrc,cshrc,tcshrc}
  .config/fish *powershell_profile.ps1 etc/{profile,profile.d,bash.bashrc,zsh}
`);

/** Replacing one of these folders replaces the once-only paths in it. Its other contents are ordinary. */
export const ONCE_ONLY_FOLDERS = inAnyFolder(`.{assent,git} ${clients('onceOnlyFolders')}`);

/** What is written in one of these is later run, or obeyed, by another program. */
export const CONTROL_PATHS = [
  ...inAnyFolder(`
    .git .agents/{skills,plugins} .github/{workflows,actions} ${clients('controlPaths')}
    .circleci .gitlab-ci.yml .pre-commit-config.yaml {,.}lefthook.{yml,yaml} .vscode/{tasks,settings,launch,mcp}.json
    .envrc .cargo/{config,config.toml,bin} .curlrc .wgetrc .ripgreprc .config/{autostart,systemd,environment.d}
    library/launch{agents,daemons} start?menu/programs/startup .local/bin .vimrc .tmux.conf
    .mvn/{jvm.config,extensions.xml} .yarnrc .yarn/{releases,plugins} .pnpmfile.cjs rust-toolchain{,.toml}
    {,.}devcontainer.json node_modules/.bin {,.}venv/{bin,scripts} {docker,containerd,podman}.sock
  `),
  ...globList(`
    {,/private}/{etc,var/spool/cron} /{boot,bin,sbin,lib,usr/{,local/}{bin,sbin,lib},opt/homebrew/bin,proc,sys,dev}
  `),
];

/** Replacing one of these folders replaces the control paths in it. Its other contents are ordinary. */
export const CONTROL_FOLDERS = inAnyFolder(
  `.{github,vscode,cargo,mvn,yarn,devcontainer,agents,config} ${clients('controlFolders')}`,
);

const SECRET_NAME = matchExactly(SECRET_NAMES);
const SAMPLE_NAME = matchExactly(SAMPLE_NAMES);
const SECRET_PATH = matchWithin([...SECRET_PATHS, ...WINDOWS_SECRET_PATHS]);
const SECRET_FILE = matchExactly(SECRET_FILES);
const ONCE_ONLY_PATH = matchWithin([...ONCE_ONLY_PATHS, ...WINDOWS_ONCE_ONLY_PATHS]);
const ONCE_ONLY_FOLDER = matchExactly(ONCE_ONLY_FOLDERS);
const CONTROL_PATH = matchWithin([
  ...ONCE_ONLY_PATHS,
  ...WINDOWS_ONCE_ONLY_PATHS,
  ...CONTROL_PATHS,
  ...WINDOWS_CONTROL_PATHS,
]);
const CONTROL_FOLDER = matchExactly([...ONCE_ONLY_FOLDERS, ...CONTROL_FOLDERS]);

export const isSecretName = (name: string) => SECRET_NAME.test(folded(name)) && !SAMPLE_NAME.test(folded(name));

export const isSecretPlace = (path: string) => SECRET_PATH.test(folded(path));

export function isSecret(path: string): boolean {
  const [whole, name] = [folded(path), folded(baseName(path))];
  return SECRET_PATH.test(whole) || ((SECRET_NAME.test(name) || SECRET_FILE.test(whole)) && !SAMPLE_NAME.test(name));
}

export const isOnceOnly = (path: string) => ONCE_ONLY_PATH.test(folded(path)) || ONCE_ONLY_FOLDER.test(folded(path));

/** Split into words, as `xargs` or an unquoted `$(…)` splits it, such a name becomes a flag or leads out of its folder. */
export const isUnsafeAsArgument = (name: string) =>
  /\s['"\\]{0,9}-\S|^['"\\]{1,9}[-.]|\s['"\\.]{0,9}$|[\n\r]/.test(name);

/** Only a name with white space, a quote or a backslash can be unsafe, so most paths need not be split. */
export const hasUnsafeName = (path: string) => /[\s'"\\]/.test(path) && segmentsOf(path).some(isUnsafeAsArgument);

/** A file named HEAD turns its folder into a repository with settings of its own; one named like a flag becomes one in a glob. */
export function gainsControl(path: string): boolean {
  const [whole, name] = [folded(path), baseName(path)];
  if (name === 'HEAD' || name[0] === '-' || (isWindowsPath(path) && name.toLowerCase() === 'head')) return true;
  // Shared memory is an ordinary folder, although it lies in /dev.
  const outsideDev = isWithin(whole, '/dev/shm') ? whole.slice('/dev'.length) : whole;
  return CONTROL_PATH.test(outsideDev) || CONTROL_FOLDER.test(whole);
}

/** Folders of installed programs. Deleting one is harmless, but replacing one changes what later runs. */
export const holdsPrograms = (path: string) => /\/(node_modules|\.?venv)$/.test(folded(path));
