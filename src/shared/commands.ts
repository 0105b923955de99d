import { baseName } from './paths.ts';

export const isAssignment = (word: string) => /^[A-Za-z_]\w*\+?=/.test(word);

/** Most names need no change. */
const PLAIN_NAME = /^(?!pn$)[a-z-]+$/;

/** The name that every spelling of a program shares: `/bin/RM`, `rm.exe` and zsh's `=rm`; `python3.12` and `python`. */
export const programName = (word: string) =>
  PLAIN_NAME.test(word)
    ? word
    : baseName(word.replaceAll('\\', '/'))
        .toLowerCase()
        .replace(/^=|\.(exe|cmd|bat|com|ps1)\.?$/g, '')
        .replace(/^(python|pip)[\d.]+$/, '$1')
        .replace(/^\.$/, 'source')
        .replace(/^pn$/, 'pnpm');
