import type { RunEffect } from '../../shared/effect.ts';
import type { Summary } from '../../shared/messages/effects.ts';
import { quoteWords } from '../../shared/quoting.ts';
import type { Narrower } from '../../shared/rule-review.ts';
import { isReadingVerb, namesChange } from '../effects/actions/vocabulary.ts';
import { effectsOf } from '../effects/analyze.ts';
import { NO_DISK } from '../effects/machine.ts';
import { programOf, type Matcher } from '../chain/matching.ts';

/** The tables tell these tools' reads from their changes. */
const HAS_READS =
  /^(git|gh|docker|podman|brew|kubectl|helm|terraform|tofu|aws|gcloud|az|psql|mysql|mariadb|sqlite3|mongosh|redis-cli)$/;

/** A command with one of these summaries does whatever its further words say. */
const OPEN_ENDED: Summary[] = ['runs', 'runs_script', 'runs_package', 'changes_outside'];

/** Analyses a rule's prefix as a whole command, without a disk, so that only its words count. */
function commandOf(words: string[], home: string): RunEffect | undefined {
  const place = { machine: { home, scratch: [], disk: NO_DISK, isLocal: false }, cwd: home, isScratch: () => false };
  try {
    return effectsOf({ permissionType: 'CommandLine', resource: quoteWords(words) }, place)
      .filter((effect) => effect.permissionType === 'CommandLine')
      .find(({ nature }) => nature !== 'free');
  } catch {
    // A prefix can be past the limits of a request.
    return undefined;
  }
}

/** Whether a further word would be a mere operand. */
function endsAtAction(words: string[], home: string): boolean {
  const [longer] = commandOf([...words, 'further'], home)?.actions ?? [];
  return longer !== undefined && !longer.words.includes('further');
}

/** A prefix that names no branch covers every branch. */
function narrowerPush(words: string[], home: string): Narrower | undefined {
  const [, ...operands] = words.slice(words.indexOf('push')).filter((word) => !word.startsWith('-'));
  if (operands.length > 1) return undefined;
  const example = [...words, ...['origin', 'topic'].slice(operands.length)];
  const [toRemote, toAnyRemote] = commandOf(example, home)?.actions ?? [];
  const action = operands.length === 0 ? toAnyRemote : toRemote;
  return action && { resourcePrefix: quoteWords(action.words), only: action.only, exact: false };
}

/** A narrower form of an allow whose prefix stops before the word that says what a command does. */
export function narrowerOf({ pattern, result, exact }: Matcher, home: string): Narrower | undefined {
  if (result !== 'Allowed' || exact || !('words' in pattern) || pattern.only || pattern.cwd) return undefined;
  const { words } = pattern;
  const command = pattern.wildcards ? undefined : commandOf(words, home);
  if (!command || command.sensitive || command.opaque) return undefined;
  if (command.summary === 'pushes') return narrowerPush(words, home);

  const hasReads = HAS_READS.test(programOf(command.words));
  const isOpenEnded = command.onceOnly ? hasReads : OPEN_ENDED.includes(command.summary);
  const last = words.slice(1).findLast((word) => !word.startsWith('-')) ?? '';
  if (!isOpenEnded || isReadingVerb(last) || namesChange(last) || endsAtAction(words, home)) return undefined;

  if (hasReads && !words.some(namesChange))
    return { resourcePrefix: quoteWords(command.words), only: 'reading', exact: false };
  return { resourcePrefix: quoteWords(words), only: null, exact: true };
}
