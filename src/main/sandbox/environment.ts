// Which of a command's variables are withheld from confined code.
import { secretSpans } from '../audit/secret-patterns.ts';
import { ofEveryClient } from '../clients/profiles.ts';

export type Environment = Readonly<Partial<Record<string, string>>>;

/** Variables that lead to the SSH agent, D-Bus, the display, a daemon, a multiplexer, an editor or the client. */
const OUTSIDE_CHANNEL = new RegExp(
  String.raw`^(SSH_(AUTH_SOCK|AGENT_PID|ASKPASS)|GPG_AGENT_INFO|KRB5CCNAME|DBUS_\w+|(WAYLAND_)?DISPLAY|XAUTHORITY|XDG_RUNTIME_DIR|(DOCKER|CONTAINER|BUILDKIT)_(HOST|CONTEXT|CERT_PATH)|TMUX|STY|SWAYSOCK|I3SOCK|KITTY_LISTEN_ON|NVIM|GIT_ASKPASS|VSCODE_(IPC|GIT)_\w+|WSL_INTEROP|ASSENT_\w+|${ofEveryClient('channelVariables').join('|')})$`,
);

const SECRET_WORD =
  /(^|_)(KEYS?|PASS|PW|PAT|AUTH|CREDS?|DSN|JWT|SALT|SEED|MNEMONIC|WEBHOOK|BEARER|COOKIES?|SESSION)(_|$)|TOKEN|SECRET|PASS(WORD|WD|PHRASE)|CREDENTIAL|(API|ACCESS|PRIVATE)KEY|CONNECTION_?STRING|._PWD$/i;
/** Names that have such a word and hold no secret. */
const NOT_SECRET = new RegExp(
  String.raw`^(XDG_SESSION_\w+|DESKTOP_SESSION|${ofEveryClient('harmlessVariables').join('|')}|GIT_CONFIG_KEY_\d+|TOKENIZERS_PARALLELISM|(PYTHONHASH|RANDOM_|TEST_)SEED)$|_(FILE|PATH|DIR)$`,
);
/** Paths and `LS_COLORS` are not scanned for secrets, since folder names can look like keys. */
const PATH_LIST = /^(\/[^\s=@]*|LS_COLORS)$/;

const holdsSecret = (name: string, value: string) =>
  (SECRET_WORD.test(name) && !NOT_SECRET.test(name)) ||
  (!PATH_LIST.test(value) && !PATH_LIST.test(name) && secretSpans(value).length > 0);

export const leadsOutside = (name: string) => OUTSIDE_CHANNEL.test(name);

/** The variables to withhold. An answer can allow a secret one, but never one that leads out of the sandbox. */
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
