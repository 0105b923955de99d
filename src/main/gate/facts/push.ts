// Where a push goes and what it carries, from the local repository alone.
import type { QuestionFact } from '../../../shared/approval.ts';
import type { RunEffect } from '../../../shared/effect.ts';
import { redact } from '../../audit/redact.ts';
import type { Machine } from '../../effects/machine.ts';
import { runGit, type GitPlace } from '../../effects/repository/git.ts';

const MOST_BRANCHES = 3;
const MOST_COMMITS = 10;
const NAME = /^\w[\w./+#~^-]*$/;

/** Undefined if a revision does not exist. Git is started as seldom as possible, since the question waits for it. */
async function commits(git: GitPlace, kind: QuestionFact['kind'], revisions: string[]) {
  const log = await runGit(git, ['log', '--no-notes', '--format=%h %s', `-${MOST_COMMITS}`, ...revisions, '--']);
  if (!log) return log === undefined ? undefined : [];
  const isFull = log.trimEnd().split('\n').length >= MOST_COMMITS;
  const count = isFull ? Number(await runGit(git, ['rev-list', '--count', ...revisions, '--'])) : 0;
  const more = count > MOST_COMMITS ? `… +${count - MOST_COMMITS}` : '';
  return [{ kind, text: redact(log + more).trimEnd() }];
}

async function branchFacts(git: GitPlace, remote: string, refspec: string, isForced: boolean): Promise<QuestionFact[]> {
  const [from = '', to = from] = refspec.replace(/^\+/, '').split(':');
  const branch: QuestionFact = { kind: 'branch', text: from === to || from === '' ? to : `${from} → ${to}` };
  if (![remote, from, to].every((name) => NAME.test(name))) return [branch];
  const tracking = `refs/remotes/${remote}/${to.replace(/^refs\/heads\//, '')}`;
  const [ahead, overwritten = []] = await Promise.all([
    commits(git, 'commits', [from, '--not', tracking]),
    isForced ? commits(git, 'overwritten', [tracking, '--not', from]) : [],
  ]);
  // A branch that the remote lacks is compared with all of the remote's branches.
  const carried = ahead ?? (await commits(git, 'commits', [from, '--not', `--remotes=${remote}`])) ?? [];
  return [branch, ...carried, ...overwritten];
}

export async function pushFacts({ push, cwd, summary }: RunEffect, { home }: Machine): Promise<QuestionFact[]> {
  if (!push || !cwd) return [];
  const [git, { remote, refspecs }] = [{ folder: cwd, home }, push];
  const [urls, ...branches] = await Promise.all([
    runGit(git, ['remote', 'get-url', '--push', '--all', '--', remote]),
    ...refspecs.slice(0, MOST_BRANCHES).map((each) => branchFacts(git, remote, each, summary === 'overwrites_remote')),
  ]);
  // The URL's user name may be a token.
  const shown = urls?.trim().replace(/:\/\/[^/\s]*@/g, '://');
  return [...(shown ? [{ kind: 'remote', text: `${remote}  ${redact(shown)}` } as const] : []), ...branches.flat()];
}
