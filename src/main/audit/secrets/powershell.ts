// Secrets in PowerShell's own syntax and cmdlets.
import { READERS } from './commands.ts';
import { NAME } from './names.ts';
import { anyCase, type PatternGroup } from './syntax.ts';

/** A quote is escaped by doubling it, or with a backtick. */
const QUOTED = String.raw`'(?:[^'\n]|''){1,4000}'|"(?:[^"\x60\n]|""|\x60.){1,4000}"`;
const WORD = String.raw`${QUOTED}|(?![-$(@])[^\s"'|;&(){}]{1,2000}`;
const FLAGS = String.raw`(?: -\w{1,20}){0,3}`;

/** The text with plain quotes, dashes and line continuations. Its length stays the same. */
export const withPlainPunctuation = (text: string) =>
  !/[\u2013-\u201e`]/.test(text)
    ? text
    : text
        .replace(/[\u2018-\u201b]/g, "'")
        .replace(/[\u201c-\u201e]/g, '"')
        .replace(/[\u2013-\u2015]/g, '-')
        .replace(/(?<= )`\r?\n/g, (continuation) => ' '.repeat(continuation.length));

/** Where a line sets one of these variables, whose names are in any letter case. */
export const assignmentsTo = (names: string) => anyCase(String.raw`\$(?:env:)?(?:${names}) {0,9}= {0,9}(${QUOTED})`);

export const POWERSHELL_SECRETS: PatternGroup[] = [
  {
    keywords: /\$[\w{:]{1,100}\}? {0,9}= {0,9}@?["']/,
    patterns: [
      anyCase(String.raw`\$[\w{:]{0,100}?${NAME}\}? {0,9}= {0,9}(${QUOTED})`),
      anyCase(String.raw`\$[\w{:]{0,100}?${NAME}\}? {0,9}= {0,9}@["']\r?\n([^]{1,8000}?)\r?\n["']@`),
    ],
  },
  {
    keywords: /-\w{1,40}:|env:|@\{|-content|net use/i,
    patterns: [
      anyCase(String.raw`\s-\w{0,40}?${NAME}:(${WORD})`),
      anyCase(
        String.raw`\b(?:(?:set|new)-item|[sn]i)${FLAGS} env:[\\/]?(?: -name )?\w{0,100}?${NAME}${FLAGS} (${WORD})`,
      ),
      anyCase(String.raw`\b(?:set|add)-content${FLAGS} [\w./\\~-]{0,100}?${NAME}(?:\.txt)?${FLAGS} (${WORD})`),
      anyCase(String.raw`\bcookie["']? {0,9}= {0,9}(?=["'][^"'\n=]{1,100}=)(${QUOTED})`),
      anyCase(String.raw`\bnet use [^\n|;&]{1,300}?/user:\S{1,200} (?![/*])(${WORD})`),
    ],
  },
  {
    keywords: /["'] ?\||write-output/i,
    patterns: [
      anyCase(
        String.raw`(?:write-output |(?<=(?:^|[;\n({=]) {0,9})(?=["']))(${WORD}) ?\|(?!\|)[^\n;&]{0,200}?(?:${READERS}|ConvertTo-SecureString)`,
      ),
    ],
  },
];
