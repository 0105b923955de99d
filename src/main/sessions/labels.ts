// The texts that name a session. They come from a client or a repository, so each is redacted and cut to one line.
import { baseName } from '../../shared/paths.ts';
import type { SessionLabel } from '../../shared/session-label.ts';
import { clipped } from '../../shared/visible.ts';
import { redactorFor } from '../audit/redact.ts';
import { gitFolders } from '../effects/git-includes.ts';
import { repositoryAround, type Disk } from '../effects/machine.ts';
import { joinPath } from '../effects/paths.ts';
import type { StoredSession } from '../store/agent-sessions.ts';

const TITLE_LENGTH = 120;
const NAME_LENGTH = 60;
/** Redact more text than is kept, so that truncating cannot split a secret and hide it from the patterns. */
const REDACTED_LENGTH = 20_000;
const COMMIT_CHARACTERS = 7;

function oneLine(text: string, length: number): string | null {
  const start = text.trimStart().slice(0, REDACTED_LENGTH);
  return clipped(redactorFor([start])(start).replace(/\s+/g, ' ').trim(), length).toWellFormed() || null;
}

export const titleOf = (prompt: string) => oneLine(prompt, TITLE_LENGTH);

export const shortName = (name: string) => oneLine(name, NAME_LENGTH);

/** Reads git's files, and runs no git. */
export function checkoutAt(folder: string, disk: Disk): Pick<StoredSession, 'branch' | 'worktree'> {
  const checkout = repositoryAround(folder, disk);
  if (checkout === undefined) return { branch: null, worktree: null };
  const { own, shared } = gitFolders(checkout, disk);
  const head = disk.text(joinPath(own, 'HEAD')).trim();
  // A repository in the reftable format keeps the branch ".invalid" in this file.
  const branch = /^ref: refs\/heads\/([^.].*)$/.exec(head)?.[1];
  const commit = /^[0-9a-f]{40,64}$/.test(head) ? head.slice(0, COMMIT_CHARACTERS) : null;
  return {
    branch: branch ? shortName(branch) : commit,
    worktree: own === shared ? null : shortName(baseName(checkout)),
  };
}

export const labelOf = ({ id, title, branch, worktree }: StoredSession): SessionLabel => ({
  id,
  title: title ?? undefined,
  branch: branch ?? undefined,
  worktree: worktree ?? undefined,
});
