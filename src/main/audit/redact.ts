const MASK = '[redacted]';

// Every repetition is bounded or cannot restart inside itself, so that hostile text cannot make these slow.
const SECRET_NAME = String.raw`[\w.-]{0,40}?(?:pass(?:word|wd|phrase)?|pwd|secret|token|api[_-]?key|access[_-]?key|private[_-]?key|[_-]key|credentials?|authorization|auth|signature|[_-]pat)(?:[_-][\w-]{0,30})?`;
const VALUE = String.raw`"[^"\n]{1,4000}"|'[^'\n]{1,4000}'|[^\s"'&;|)]+`;

/** Each keeps its first group and hides the rest. */
const LABELLED = [
  /\b((?:proxy-)?authorization["']?\s{0,3}[:=]\s{0,3}["']?(?:(?:bearer|basic|token|digest)\s{1,3})?)[^\s"']+/gi,
  /\b((?:set-)?cookie:\s{0,3})[^"'\n]+/gi,
  /\b(bearer\s{1,3})[\w.~+/=-]{8,}/gi,
  /(:\/\/[^\s/:@]{0,200}:)[^\s/]{1,500}(?=@)/g,
  new RegExp(String.raw`((?:^|\s)--?${SECRET_NAME} {1,3})(?![-<>])(?:${VALUE})`, 'gi'),
  new RegExp(
    String.raw`(?<![\w.-])(${SECRET_NAME}\\?["']?(?:=|: {0,3}| = )\\?)(?![=:]|\[redacted|bearer |basic |token )(?:${VALUE})`,
    'gi',
  ),
  /([?&](?:key|sig|code)=)[^\s"'&]{8,}/gi,
  /((?:^|\s)(?:-u|--user|--proxy-user)[ =]?["']?[^\s:"']{1,200}:)(?!\/\/)[^\s"']+/g,
  /(\b(?:mysql|mysqldump|mariadb)\b[^\n|;&]{0,200}? -p)\S+/g,
  new RegExp(String.raw`(\b(?:sshpass|(?:docker|podman) login)\b[^\n|;&]{0,200}? ?-p ?)(?:${VALUE})`, 'g'),
  new RegExp(String.raw`(\b(?:config|configure) set \S{0,100}?(?:token|secret|password|_key) )(?:${VALUE})`, 'gi'),
  /(hooks\.slack\.com\/services\/|discord(?:app)?\.com\/api\/webhooks\/\d{1,30}\/)[\w/-]{16,}/g,
];

const VENDOR_FORMATS = new RegExp(
  [
    String.raw`-----BEGIN [A-Z ]{0,30}PRIVATE KEY-----[\s\S]*?(?:-----END [A-Z ]{0,30}PRIVATE KEY-----|$)`,
    String.raw`(?<![\w-])eyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]{8,}`,
    String.raw`\bassent_[a-z]{1,10}_[\w-]{30,}`,
    String.raw`\b(?:gh[pousr]|github_pat|npm|hf|[sr]k_live|[sr]k_test|whsec)_\w{16,}`,
    String.raw`(?<![\w-])(?:sk|glpat|xox[abprs]|xapp|pypi)-[\w-]{16,}`,
    String.raw`\b(?:AKIA|ASIA)[A-Z0-9]{16}\b`,
    String.raw`\bAIza[\w-]{30,}`,
  ].join('|'),
  'g',
);

/** Hides what looks like a credential. For whatever is stored, or shown outside the dialog. */
export const redact = (text: string) =>
  LABELLED.reduce((rest, pattern) => rest.replace(pattern, `$1${MASK}`), text.replace(VENDOR_FORMATS, MASK));
