import { baseName, folded } from '../../shared/paths.ts';
import { fitsName } from './globs.ts';

// Matched against folded paths, in whichever folder they lie: another user's home holds secrets too.
const anyOf = (patterns: string) => patterns.trim().split(/\s+/).join('|');
const pathsLike = (patterns: string) => new RegExp(`/(${anyOf(patterns)})(/|$)`);

const SECRET_NAME = new RegExp(
  `^(${anyOf(String.raw`
    \.env([._~-].*)? env~\d .*\.env \.envrc \.dev\.vars id_(rsa|dsa|ecdsa|ed25519).* .*\.(pem|key|p8|p12|pfx|jks|keystore|kdbx|ppk|ovpn)(\.(bak|old|orig)|~)?
    .*\.tfstate(\.backup)? .*\.tfvars(\.json)? \.terraformrc \.dockercfg auth\.json \.npmrc \.yarnrc\.yml \.pypirc [._]netrc \.pgpass \.my\.cnf \.git-credentials \.htpasswd
    \.vault-token \.s3cfg \.boto \.\w*_history \.?(credentials|secrets?)(\.\w+)?\.(json|ya?ml|toml|ini|txt|xml) \.(credentials|secrets?)
    (service[-_]?account|client_secret).*\.json kubeconfig krb5cc_\w+ \.claude\.json
  `)})$`,
);
const SAMPLE_NAME =
  /[._-](example|sample|template|dist|defaults|pub)$|\.(example|sample|template|schema|test)\.(json|ya?ml|toml)$|^(example|sample)\./;

const SECRET_PLACE = pathsLike(String.raw`
  \.secrets config/credentials ssh~\d \.ssh \.aws \.gnupg \.kube \.azure \.password-store \.docker/config\.json \.cargo/credentials \.gem/credentials
  \.m2/settings\.xml \.gradle/gradle\.properties \.config/(gcloud|gh|hub|glab-cli|op|rclone|doctl|sops|github-copilot)
  \.codex/auth\.json \.gemini/oauth_creds\.json \.local/share/keyrings library/(keychains|cookies) \.mozilla
  \.config/(google-chrome|chromium|bravesoftware) library/application.support/(google/chrome|firefox)
  appdata/(local|roaming)/(google/chrome|mozilla|microsoft/(credentials|edge)) windows/system32/config
`);
/** A folder of this name may as well hold source code. */
const IN_SECRETS_FOLDER = /\/secrets\/[^/.]+\.(txt|json|ya?ml|toml)$/;
const SYSTEM_SECRET =
  /^(\/private)?\/(etc\/(g?shadow-?|master\.passwd|ssh\/ssh_host_.*|ssl\/private)|(var\/)?run\/secrets|proc\/(\d+|self|thread-self)|dev\/(k?mem|[sv]d[a-z]\d*|nvme\w+|r?disk\w+))(\/|$)/;

/** Writing one of these could end the gate's sight. */
const HOOK_PLACE = pathsLike(String.raw`
  \.claude/(settings[\w.-]*\.json|hooks) \.claude\.json \.mcp\.json managed-settings\.json \.codex/(config\.toml|hooks\.json|rules)
  \.gemini/(settings\.json|extensions|policies|trustedfolders\.json|\.env) \.cursor/(hooks|mcp)\.json \.copilot/hooks \.github/hooks
  \.claude/shell-snapshots (git|claude|codex|gemini|mcp)~\d(\.jso)?
  \.git/(.*/)?(hooks|config|config\.worktree) \.husky \.githooks \.gitconfig \.config/git
  \.(bash_profile|bash_login|bash_logout|bash_aliases|bashrc|profile|zshrc|zshenv|zprofile|zlogin|kshrc|cshrc|tcshrc) \.config/fish
  [\w.]*powershell_profile\.ps1 etc/(profile(\.d)?|bash\.bashrc|zsh|claude-code|codex|gemini-cli)
`);
const HOOK_FOLDER = /\/\.(claude|codex|gemini|cursor|git)$/;

const CONTROL_PLACE = pathsLike(String.raw`
  \.git \.claude/(skills|agents|commands|plugins) \.codex/skills \.github/(workflows|actions) \.circleci \.gitlab-ci\.yml \.pre-commit-config\.yaml
  \.?lefthook\.ya?ml \.vscode/(tasks|settings|launch|mcp)\.json \.envrc \.cargo/(config(\.toml)?|bin) \.curlrc \.wgetrc \.ripgreprc
  \.config/(autostart|systemd|environment\.d) library/launch(agents|daemons) start.menu/programs/startup \.local/bin \.vimrc \.tmux\.conf
  \.mvn/(jvm\.config|extensions\.xml) \.yarnrc \.yarn/(releases|plugins) \.pnpmfile\.cjs rust-toolchain(\.toml)? \.?devcontainer\.json opencode\.jsonc? \.opencode/plugins?
  node_modules/\.bin \.?venv/(bin|scripts)
`);
/** Replacing one of these replaces the files in it. */
const CONTROL_FOLDER = /\/\.(github|vscode|cargo|mvn|yarn|devcontainer|opencode|copilot|config)$/;
const SYSTEM_CONTROL =
  /^((\/private)?\/(etc|boot|s?bin|lib|usr\/(local\/)?(s?bin|lib)|opt\/homebrew\/bin|var\/spool\/cron|proc|sys|dev(?!\/shm))|[a-z]:\/windows)(\/|$)|\/(docker|containerd|podman)\.sock$/;

export const isSecretName = (name: string) =>
  SECRET_NAME.test(name.toLowerCase()) && !SAMPLE_NAME.test(name.toLowerCase());

export const isSecretPlace = (path: string) => SECRET_PLACE.test(folded(path)) || SYSTEM_SECRET.test(folded(path));

export const isSecret = (path: string) =>
  isSecretName(baseName(path)) || isSecretPlace(path) || IN_SECRETS_FOLDER.test(folded(path));

export const blindsTheGate = (path: string) => HOOK_PLACE.test(folded(path)) || HOOK_FOLDER.test(folded(path));

/** Split into words, as `xargs` or an unquoted `$(…)` splits it, such a name becomes a flag or leads out of its folder. */
export const isTrickyName = (name: string) => /\s['"\\]{0,9}-\S|^['"\\]{1,9}[-.]|\s['"\\.]{0,9}$|[\n\r]/.test(name);

/** A file named HEAD turns its folder into a repository with settings of its own; one named like a flag becomes one in a glob. */
export const gainsControl = (path: string) =>
  blindsTheGate(path) ||
  CONTROL_PLACE.test(folded(path)) ||
  CONTROL_FOLDER.test(folded(path)) ||
  SYSTEM_CONTROL.test(folded(path)) ||
  /\/(HEAD|-[^/]*)$/.test(path);

/** Deleting one of these gains nothing, but a folder that is put in its place brings its own programs. */
export const holdsPrograms = (path: string) => /\/(node_modules|\.?venv)$/.test(folded(path));

const TELLING_NAMES =
  '.env .env.local .ssh .aws .gnupg .kube .npmrc .netrc .git .claude .mcp.json .bashrc .zshrc .profile id_rsa id_ed25519'.split(
    ' ',
  );

/** The paths that a glob is plainly aimed at, whether or not they exist. `*` alone is aimed at nothing. */
export function pathsAimedAt(glob: string): string[] {
  const spelled = (name: string) =>
    (/^[^*?]/.test(name) && TELLING_NAMES.find((each) => name.length > 1 && fitsName(name, each))) || name;
  const path = glob
    .split('/')
    .map((name) => (/[*?]/.test(name) ? spelled(name) : name))
    .join('/');
  return [path.replace(/[*?]/g, 'x'), path.replace(/[*?]/g, '')];
}
