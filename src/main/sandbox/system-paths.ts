// What every confined command may read, and where builds keep their caches.
import { globList } from '../effects/path-globs.ts';

/** `/run`, `/var`, `/srv`, `/mnt` and other users' homes are left out: they hold sockets and data, not programs. */
export const SYSTEM_FOLDERS = globList(
  process.platform === 'darwin'
    ? '/{usr,bin,sbin,opt,nix,System,Library,Applications,private/etc,private/var/db,private/var/select}'
    : `/{usr,bin,sbin,lib,lib32,lib64,libx32,etc,opt,sys,snap,nix/store,gnu/store,run/current-system}
       /var/lib/{dpkg,texmf,gems} /home/linuxbrew/.linuxbrew`,
);

/** Data and secrets inside the system's folders. */
export const SYSTEM_SECRETS = globList(`
  /etc/{shadow,shadow-,gshadow,gshadow-,ssh,ssl/private,pki/tls/private,letsencrypt,sudoers,sudoers.d,krb5.keytab}
  /etc/{NetworkManager/system-connections,wireguard,kubernetes,rancher,apt/auth.conf,apt/auth.conf.d}
  {/usr/local,/opt/homebrew,/home/linuxbrew/.linuxbrew}/var
`);

/** Version managers and toolchains in the home folder. Others are found through `PATH`. */
export const HOME_TOOLCHAINS = globList(`
  .{nvm,volta,fnm,nodenv,asdf,pyenv,rbenv,rvm,jenv,goenv,sdkman,rustup,ghcup,opam,dotnet,jdks,virtualenvs,pub-cache}
  .{cargo,bun,deno,pixi}/bin .local/{bin,lib,pipx} {go/bin,sdk,Android/Sdk} .gem/ruby .conda/envs
  .local/share/{mise,fnm,pipx,gem,virtualenvs,uv/python,uv/tools} .local/state/fnm_multishells
`);

/** Settings that builds need. One that holds a token is given without the lines that do. */
export const HOME_SETTINGS = globList(`
  .{gitconfig,gitignore,gitignore_global,npmrc,yarnrc,yarnrc.yml,gemrc,condarc,bunfig.toml,tool-versions}
  .config/{git/config,git/ignore,git/attributes,pip/pip.conf,uv/uv.toml,go/env,pnpm/rc,mise/config.toml}
  .pip/pip.conf .cargo/{config,config.toml} .bundle/config
`);

/** Variables that name a toolchain's folder. */
export const TOOLCHAIN_VARIABLES = globList(`
  {JAVA,RUSTUP,VOLTA,ANDROID,GEM,MAVEN,GRADLE,CUDA}_HOME {PYENV,RBENV,DOTNET,FLUTTER,ANDROID_SDK}_ROOT GOROOT
  {NVM,ASDF_DATA,MISE_DATA,SDKMAN}_DIR VIRTUAL_ENV CONDA_PREFIX PLAYWRIGHT_BROWSERS_PATH
`);

/** Variables that name a file of certificates. */
export const CERTIFICATE_VARIABLES = globList('NODE_EXTRA_CA_CERTS SSL_CERT_FILE {REQUESTS,CURL}_CA_BUNDLE PIP_CERT');

export interface CacheFolder {
  /** From the home folder. */
  path: string;
  /** The variable that moves it. */
  variable?: string;
  /** It is needed only where one of these is installed. Left out, always. */
  programs?: string[];
  /** Each mount slows every start, so until the user has this cache, it is made only for a project with one of these. */
  projectFiles?: readonly string[];
  /** The parts of the user's own folder that confined builds start from. They hold packages and nothing private. */
  shared: readonly string[];
}

export const CACHE_FOLDERS: readonly CacheFolder[] = [
  {
    path: process.platform === 'darwin' ? 'Library/Caches' : '.cache',
    variable: 'XDG_CACHE_HOME',
    shared: globList(`
      pip uv pypoetry pre-commit go-build golangci-lint yarn pnpm node node-gyp deno ms-playwright Cypress puppeteer
      electron prisma ccache sccache zig composer coursier huggingface/hub
    `),
  },
  { path: '.npm', variable: 'npm_config_cache', programs: ['npm'], shared: [''] },
  { path: '.local/share/pnpm', variable: 'PNPM_HOME', programs: ['pnpm'], shared: [''] },
  { path: '.yarn', programs: ['yarn'], shared: ['berry'] },
  { path: '.bun/install', programs: ['bun'], shared: [''] },
  {
    path: '.cargo',
    variable: 'CARGO_HOME',
    programs: ['cargo'],
    projectFiles: ['Cargo.toml'],
    shared: ['registry', 'git'],
  },
  { path: 'go/pkg', programs: ['go'], shared: [''] },
  { path: '.m2/repository', programs: ['java'], projectFiles: ['pom.xml'], shared: [''] },
  { path: '.m2/wrapper', programs: ['java'], projectFiles: ['mvnw'], shared: [''] },
  {
    path: '.gradle',
    variable: 'GRADLE_USER_HOME',
    programs: ['java'],
    projectFiles: globList('{build,settings}.gradle{,.kts}'),
    shared: ['caches', 'wrapper', 'jdks'],
  },
  { path: '.nuget/packages', variable: 'NUGET_PACKAGES', programs: ['dotnet'], shared: [''] },
];
