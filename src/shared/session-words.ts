// How the dialog, notifications, the tray and the command line name a session. Every result is plain text on one line.
import { msg, translate } from './messages/index.ts';
import type { SessionLabel } from './session-label.ts';
import { clipped, visible } from './visible.ts';

/** Enough of a session's id to name it in a route or a command. */
export const shortId = (id: string) => id.slice(0, 8);

interface Place extends Pick<SessionLabel, 'branch' | 'worktree'> {
  project?: { name: string };
  subagent?: string;
}

/** For example "shop · fix-total · worktree shop-2 · subagent Explore". */
export function placeText({ project, branch, worktree, subagent }: Place, language = 'en'): string {
  const parts = [
    project?.name,
    branch,
    worktree && worktree !== branch && translate(msg('session.worktree', { name: worktree }), language),
    subagent && translate(msg('session.subagent', { name: subagent }), language),
  ];
  return visible(parts.filter(Boolean).join(' · ')).replace(/\s+/g, ' ');
}

export const placeOfQuestion = (question: Place & { session?: SessionLabel }, language?: string) =>
  placeText({ ...question.session, project: question.project, subagent: question.subagent }, language);

/** The title, marked as unverified, or the start of the id. */
export function titleText({ id, title }: SessionLabel, language = 'en', length = Infinity): string {
  if (!title) return translate(msg('session.untitled', { id: shortId(id) }), language);
  return translate(msg('session.title', { title: clipped(visible(title), length).toWellFormed() }), language);
}

/** The few words that tell sessions apart in a list of questions, where the open question has the rest. */
export const sessionLine = (question: Place & { session?: SessionLabel }, language: string) =>
  question.session?.title ? `“${visible(question.session.title)}”` : placeOfQuestion(question, language);
