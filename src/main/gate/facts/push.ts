// Where a push goes and what it carries, from the local repository alone.
import type { QuestionFact } from '../../../shared/approval.ts';
import type { RunEffect } from '../../../shared/effect.ts';
import { redact } from '../../audit/redact.ts';
import type { Machine } from '../../effects/machine.ts';
import { runGit, type GitPlace } from '../../effects/repository/git.ts';

const MOST_BRANCHES = 3;
const MOST_COMMITS = 10;
const NAME = /^\w[\w./+#~^-]*$/;

async function commits(git: GitPlace, kind: QuestionFact['kind'], revisions: string[]): Promise<QuestionFact[]> {
  const [log, count] = await Promise.all([
    runGit(git, ['log', '--no-notes', '--format=%h %s', `-${MOST_COMMITS}`, ...revisions, '--']),
    runGit(git, ['rev-list', '--count', ...revisions, '--']),
  ]);
  const more = Number(count) > MOST_COMMITS ? `… +${Number(count) - MOST_COMMITS}` : '';
  return log ? [{ kind, text: redact(log + more).trimEnd() }] : [];
}

async function branchFacts(git: GitPlace, remote: string, refspec: string, isForced: boolean): Promise<QuestionFact[]> {
  const [from = '', to = from] = refspec.replace(/^\+/, '').split(':');
  const branch: QuestionFact = { kind: 'branch', text: from === to || from === '' ? to : `${from} → ${to}` };
  if (![remote, from, to].every((name) => NAME.test(name))) return [branch];
  const tracking = `refs/remotes/${remote}/${to.replace(/^refs\/heads\//, '')}`;
  const isThere = (await runGit(git, ['rev-parse', '--verify', '--quiet', tracking])) !== undefined;
  const found = await Promise.all([
    commits(git, 'commits', [from, '--not', isThere ? tracking : `--remotes=${remote}`]),
    isThere && isForced ? commits(git, 'overwritten', [tracking, '--not', from]) : [],
  ]);
  return [branch, ...found.flat()];
}

export async function pushFacts({ push, cwd, summary }: RunEffect, { home }: Machine): Promise<QuestionFact[]> {
  if (!push || !cwd) return [];
  const [git, { remote, refspecs }] = [{ folder: cwd, home }, push];
  const [urls, ...branches] = await Promise.all([
    runGit(git, ['remote', 'get-url', '--push', '--all', '--', remote]),
    ...refspecs.slice(0, MOST_BRANCHES).map((each) => branchFacts(git, remote, each, summary === 'overwrites_remote')),
  ]);
  // A token may stand in the place of the user's name.
  const shown = urls?.trim().replace(/:\/\/[^/\s]*@/g, '://');
  return [...(shown ? [{ kind: 'remote', text: `${remote}  ${redact(shown)}` } as const] : []), ...branches.flat()];
}
