// What words usually mean on a command line. Model-labelled, and used only where a program's table does not say.

export const setOf = (list: string) => new Set(list.split(/\s+/));

const READING_VERBS = setOf(`list ls show get describe view status info inspect search find logs history diff stats
  count explain whoami test tests lint check typecheck validate verify build`);

const CHANGING_VERBS = setOf(`add apply approve cancel clean clear close create delete del deploy destroy disable down
  downgrade drop edit enable erase exec fix flush grant import install kill merge migrate move mv prune publish purge
  push put refund release remove rename replace reset restart restore revert revoke rm rollback rotate scale seed send
  set ssh stop sync terminate truncate uninstall unset update upgrade upload wipe write`);

const SECRET_WORDS = setOf(`secret secrets token tokens password passwords passwd credential credentials creds key keys
  apikey env environment reveal decrypt decryption unmask sensitive plaintext raw`);

/** In a flag's name, these make a command do less than it says. */
const REHEARSAL_WORDS = setOf(
  'help usage dry dryrun simulate noop pretend preview whatif check list collect diff plan',
);
const REHEARSAL_FLAGS = setOf('--no-run --no-commit --no-act --noEmit --what-if --version');

/** In a flag's name, these make a command do more, or skip a safeguard. */
const RISKY_WORDS = setOf(`force hard yes admin amend abort overwrite unsafe insecure global prod production loss
  confirm verify bless accept`);
const AMBIGUOUS_SHORT_FLAGS = setOf('-f -h -n -y -D');

/** `db:drop-all` has the parts `db`, `drop` and `all`; `updateSnapshot` has two. */
const partsOf = (word: string) =>
  word
    .replace(/(?<=[a-z])(?=[A-Z])/g, '-')
    .toLowerCase()
    .split(/[^a-z]+/)
    .filter(Boolean);

const hasPartIn = (words: Set<string>) => (word: string) => partsOf(word).some((part) => words.has(part));

export const namesChange = hasPartIn(CHANGING_VERBS);
export const namesSecret = hasPartIn(SECRET_WORDS);

export function isReadingVerb(word: string): boolean {
  const parts = partsOf(word);
  return [parts[0], parts.at(-1)].some((part) => READING_VERBS.has(part ?? ''));
}

/** Whether adding or removing this flag may turn a command into a different action. */
export function changesAction(flag: string, isListed: boolean): boolean {
  if (/^-.$/.test(flag)) return !isListed && AMBIGUOUS_SHORT_FLAGS.has(flag);
  const lists = [REHEARSAL_WORDS, RISKY_WORDS, CHANGING_VERBS, SECRET_WORDS];
  // Many programs accept the beginning of a long flag, as in `--amen`.
  const beginning = isListed ? undefined : /^--([a-z]{2,})$/.exec(flag)?.[1];
  return (
    REHEARSAL_FLAGS.has(flag) ||
    partsOf(flag).some((part) => lists.some((words) => words.has(part))) ||
    (beginning !== undefined && lists.some((words) => words.values().some((word) => word.startsWith(beginning))))
  );
}
