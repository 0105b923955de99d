// Which of a command's variables are withheld from confined code.
import { secretSpans } from '../audit/secret-patterns.ts';
import { ofEveryClient } from '../clients/profiles.ts';

export type Environment = Readonly<Partial<Record<string, string>>>;

/** They lead to the SSH agent, D-Bus, the display, a daemon, a terminal multiplexer, an editor or the client itself. */
const OUTSIDE_CHANNEL = new RegExp(
  String.raw`^(SSH_(AUTH_SOCK|AGENT_PID|ASKPASS)|GPG_AGENT_INFO|KRB5CCNAME|DBUS_\w+|(WAYLAND_)?DISPLAY|XAUTHORITY|XDG_RUNTIME_DIR|(DOCKER|CONTAINER|BUILDKIT)_(HOST|CONTEXT|CERT_PATH)|TMUX|STY|SWAYSOCK|I3SOCK|KITTY_LISTEN_ON|NVIM|GIT_ASKPASS|VSCODE_(IPC|GIT)_\w+|WSL_INTEROP|ASSENT_\w+|${ofEveryClient('channelVariables').join('|')})$`,
);

const SECRET_WORD =
  /(^|_)(KEYS?|PASS|PW|PAT|AUTH|CREDS?|DSN|JWT|SALT|SEED|MNEMONIC|WEBHOOK|BEARER|COOKIES?|SESSION)(_|$)|TOKEN|SECRET|PASS(WORD|WD|PHRASE)|CREDENTIAL|(API|ACCESS|PRIVATE)KEY|CONNECTION_?STRING|._PWD$/i;
/** Names that have such a word and hold no secret. */
const NOT_SECRET = new RegExp(
  String.raw`^(XDG_SESSION_\w+|DESKTOP_SESSION|${ofEveryClient('harmlessVariables').join('|')}|GIT_CONFIG_KEY_\d+|TOKENIZERS_PARALLELISM|(PYTHONHASH|RANDOM_|TEST_)SEED)$|_(FILE|PATH|DIR)$`,
);
/** Folder names can look like keys. */
const PATH_LIST = /^(\/[^\s=@]*|LS_COLORS)$/;

const holdsSecret = (name: string, value: string) =>
  (SECRET_WORD.test(name) && !NOT_SECRET.test(name)) ||
  (!PATH_LIST.test(value) && !PATH_LIST.test(name) && secretSpans(value).length > 0);

export const leadsOutside = (name: string) => OUTSIDE_CHANNEL.test(name);

/** An answer can pass a secret, but no way out of the sandbox. */
export const withheldVariables = (environment: Environment, allowed: readonly string[]) =>
  Object.entries(environment).flatMap(([name, value = '']) =>
    OUTSIDE_CHANNEL.test(name) || (!allowed.includes(name) && holdsSecret(name, value)) ? name : [],
  );

/** The files and sockets that the channels' variables name. */
export const channelPaths = (environment: Environment) =>
  Object.entries(environment).flatMap(([name, value = '']) =>
    OUTSIDE_CHANNEL.test(name) && !/^(ASSENT_|XDG_)|ASKPASS/.test(name)
      ? (/^(?:unix:(?:\/\/|path=)?|FILE:)?(\/[^,]+)/.exec(value)?.[1] ?? [])
      : [],
  );
