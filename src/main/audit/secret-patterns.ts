// Every repetition here is bounded or cannot restart inside itself, so that hostile text cannot make a search slow.

/** Start and end, within the text that was searched. */
export type Span = [start: number, end: number];

const SECRET_WORD = String.raw`pass(?:word|wd|phrase)|(?<![a-z])pass|[_-]pwd|secret|token|api[_-]?key|access[_-]?key|private[_-]?key|account[_-]?key|[_-]key|credentials?|authorization|auth|signature|[_-]pat`;
/** `TOKEN_FILE` says where a secret is, and `--password-stdin` how it comes. */
const ABOUT_A_SECRET = String.raw`file|path|dir|url|uri|name|id|ids|type|stdin|sock|mode|method|provider|limit|count|length|ttl|env|user|username|host|header|endpoint|enabled|helper`;
const NOT_A_SECRET_KEY = String.raw`(?<!(?:public|primary|foreign|sort|cache|partition)[_-]key)`;
const SECRET_NAME = String.raw`(?:${SECRET_WORD})${NOT_A_SECRET_KEY}(?:[_-][\w-]{0,30}(?<![_-](?:${ABOUT_A_SECRET})))?`;

/** A shell word, of quoted and bare parts. Quotes that are escaped, as inside JSON or a nested command, count too. */
const QUOTED = String.raw`'\\''[^'\n]{1,4000}'\\''|\\"(?:[^"\\\n]|\\[^"]){1,4000}\\"|\$?'[^'\n]{0,4000}'|"(?:[^"\\\n]|\\.){0,4000}"`;
const BARE = String.raw`(?:[^\s"'&;|)\\]|\\[^"'n]|\\["'](?=\w))`;
/** After a bare part, a quote may as well close a string that began before the name. */
const GLUED = String.raw`'\\''|(?<=')\\'|"[^"\s,:}\]]{0,200}"|'[^'\s,:}\]]{0,200}'`;
const VALUE = String.raw`(?:${QUOTED}|["']?${BARE})(?:(?<=["'])[\w!#%*+./=?@^~-]|(?<!["'])${BARE}|${GLUED}){0,8000}`;
const GAP = String.raw`(?:[ \t]|\\\n){1,20}`;
const IN_THE_COMMAND = String.raw`\b[^\n|;&]{0,200}?`;

const pattern = (source: string, flags = 'i') => new RegExp(source, `dg${flags}`);

/** The one group of each is the secret. */
const LABELLED = [
  pattern(
    String.raw`authorization\\?["']?\s{0,3}[:=]\s{0,3}\\?["']?(?:bearer|basic|token|digest|bot|apikey)\s{1,3}([^\s"'\\]+)`,
  ),
  pattern(String.raw`\bcookie\\?["']?:\s{0,3}\\?["']?([^"'\n\\=]{1,100}=[^"'\n\\]+)`),
  pattern(String.raw`\s(?:-b|--cookie) ["']?[\w.-]{1,100}=([^"'\s]+)`, ''),
  pattern(String.raw`\bbearer\s{1,3}(?=[a-z]{0,40}[\d_.=-])([\w.~+/=-]{8,})`),
  pattern(String.raw`://[^\s/:@]{0,200}:(?!\d{1,5}[/?#])([^\s/]{1,500})@`),
  pattern(String.raw`https?://([\w-]{20,200})@`),
  pattern(String.raw`(?:^|\s)-(?!-?no-)[\w.-]{0,40}?${SECRET_NAME}${GAP}(?![-<>])(${VALUE})`),
  pattern(
    String.raw`${SECRET_NAME}(?:\\?["']\]?)?(?:=| = |: {1,3}|(?<=["']):|(?<=-(?:key|token)):)(?![=:>{[]|\\?["']?(?:bearer|basic|token|digest|bot|apikey) )(${VALUE})`,
  ),
  pattern(String.raw`[?&](?:key|sig|code)=([^\s"'&\\]{8,})`),
  pattern(
    String.raw`\b(?:curl|wget|http)${IN_THE_COMMAND}\s(?:-[a-zA-Z]{0,5}u|--user|--proxy-user|-a)[ =]?["']?[^\s:"']{0,200}:(?!//)(${VALUE})`,
    '',
  ),
  pattern(
    String.raw`\s(?:-u|--user|--proxy-user)[ =]?["']?[^\s:"'$]{1,200}:(?!//|\d{1,6}\s|root\s|node\s)(${VALUE})`,
    '',
  ),
  pattern(String.raw`\b(?:mysql|mysqldump|mysqladmin|mariadb)${IN_THE_COMMAND} ['"]?-p(${VALUE})`, ''),
  pattern(
    String.raw`\b(?:sshpass|mongosh|(?:docker|podman|az|registry) login)${IN_THE_COMMAND}(?<= )-p ?(${VALUE})`,
    '',
  ),
  pattern(String.raw`\bredis-cli${IN_THE_COMMAND} -a (${VALUE})`, ''),
  pattern(String.raw`\bsecret set \w{1,100} (?:-b|--body)[ =](${VALUE})`, ''),
  pattern(
    String.raw`\b(?:echo|printf) (?:-n |'%s' )?(${VALUE}) ?\|[^\n|;&]{0,200}?(?:--password-stdin|--with-token|sudo -S)`,
    '',
  ),
  pattern(String.raw`\b(?:config|configure) set \S{0,100}?(?:token|secret|password|_key) (${VALUE})`),
  pattern(String.raw`\b(?:identified by|(?:with|encrypted) password) (${QUOTED})`),
  pattern(String.raw`(?:hooks\.slack\.com/services/|discord(?:app)?\.com/api/webhooks/\d{1,30}/)([\w/-]{16,})`),
  pattern(String.raw`api\.telegram\.org/bot(\d{1,20}:[\w-]{30,})`),
];

const VENDOR_FORMATS = pattern(
  [
    String.raw`-----BEGIN [A-Z ]{0,30}PRIVATE KEY[A-Z ]{0,6}-----[\s\S]*?(?:-----END [A-Z ]{0,30}PRIVATE KEY[A-Z ]{0,6}-----|$)`,
    String.raw`(?<![\w-])eyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]{8,}`,
    String.raw`assent_[a-z]{1,10}_[\w-]{43}`,
    String.raw`(?<![A-Za-z])(?:gh[pousr]|github_pat|[sr]k_live|[sr]k_test|whsec|dop_v1)_\w{16,}`,
    String.raw`\b(?:npm|hf|gsk|shpat)_[A-Za-z\d]{30,}`,
    String.raw`(?<![\w-])(?:sk|glpat|xox[abprs]|xapp|pypi)-(?=[\w-]{0,60}[A-Z\d])[\w-]{20,}`,
    String.raw`\b(?:AKIA|ASIA)[A-Z0-9]{16}\b`,
    String.raw`\b(?:AIza|ya29\.|SG\.[\w-]{22}\.)[\w-]{30,}`,
  ].join('|'),
  '',
);

/** A variable, a substitution, a switch or a type: what stands there says nothing of the secret itself. */
const STANDS_IN =
  /^(?:|\\?\$\w+|\\?\$\{\w+\}|\$\(.*|`.*|\$\{\{.*|\[redacted\].*|(?:process\.env|os\.environ|os\.getenv)\b.*|(?:true|false|null|none|yes|no|string|str|\d{1,3}),?)$/is;
const VARIABLE = /^\\?"?\\?\$\{?(\w{1,100})/;
const MOST_VARIABLES = 20;
const IN_QUOTES = /^(\\?["'])(.*)\1$/s;

function valueSpan(text: string, [start, end]: Span): Span[] {
  const value = text.slice(start, end);
  const [, quote = '', inner = value] = IN_QUOTES.exec(value) ?? [];
  // The shell does not expand `'$ecret'`.
  const isLiteral = quote === "'" && inner.startsWith('$');
  return STANDS_IN.test(inner) && !isLiteral ? [] : [[start + quote.length, end - quote.length]];
}

/** `matchAll` copies its pattern, which costs many times more than a search that finds nothing. */
const matchesOf = (text: string, wanted: RegExp) => (text.search(wanted) === -1 ? [] : [...text.matchAll(wanted)]);

const groupSpans = (text: string, each: RegExp) =>
  matchesOf(text, each).flatMap(({ indices }): Span[] => (indices?.[1] ? [indices[1]] : []));

/** Where the text sets a variable that it goes on to use as a secret. */
function assignedSpans(text: string, values: Span[]): Span[] {
  const names = new Set(values.flatMap((span) => VARIABLE.exec(text.slice(...span))?.[1] ?? []));
  if (names.size === 0) return [];
  return groupSpans(text, pattern(String.raw`\b(?:${[...names].slice(0, MOST_VARIABLES).join('|')})=(${VALUE})`, ''));
}

/** Where the text holds what looks like a credential, by its label or its format. They may overlap. */
export function secretSpans(text: string): Span[] {
  const values = LABELLED.flatMap((each) => groupSpans(text, each));
  return [
    ...matchesOf(text, VENDOR_FORMATS).map(({ index, 0: found }): Span => [index, index + found.length]),
    ...[...values, ...assignedSpans(text, values)].flatMap((span) => valueSpan(text, span)),
  ];
}
