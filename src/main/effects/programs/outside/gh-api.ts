import { after, literal, NUMBER, TOKEN, type Argument } from '../../argument.ts';
import { redirectsRequest } from '../families/http-clients.ts';
import { checkFilter } from '../families/text-tools.ts';
import type { Invocation } from '../invocation.ts';
import { CONFIGURES, NOT_UNDERSTOOD } from '../program.ts';
import { mutationsIn } from './graphql.ts';

export const API = 'https://api.github.com/';
/** Fields that GitHub keeps free of spaces and leading dashes. */
const SAFE_FIELD = /^\.(\[\d*\]\.)?(number|id|databaseId|nameWithOwner|name|owner\.login|headRefOid|sha)$/;

/** The mutations of a code review. Each may be remembered by name, whatever its arguments. */
const REVIEW_MUTATION =
  /^((un)?resolveReviewThread|addPullRequestReviewThreadReply|(add|remove)Reaction|(un)?minimizeComment|markPullRequestReadyForReview)$/;

export function readJqFilter(call: Invocation) {
  const filter = call.values('-q').at(-1);
  checkFilter(call, filter);
  const isNameOfRepository = call.effect.words.includes('repo');
  // A header can ask for a file's own text, whose fields hold anything.
  if (!filter || call.has('-H') || !SAFE_FIELD.test(filter.text)) return;
  if (isNameOfRepository || !filter.text.endsWith('.name'))
    call.prints = /(number|databaseId)$/.test(filter.text) ? NUMBER : TOKEN;
}

/** All GraphQL calls share one URL, so queries and mutations are told apart by the command's permission. */
function readGraphQl(call: Invocation, fields: Argument[]): 'query' | 'mutation' {
  const [document, ...others] = fields.filter(({ text, computed }) =>
    computed ? !/^(?!query\b)[^=]+=/.test(computed.lead) : /^query\b/.test(text),
  );
  const isKnown = document && !document.computed && !document.isGlob && others.length === 0 && !call.has('--input');
  const mutations = isKnown ? mutationsIn(document.text.slice('query='.length)) : undefined;
  if (mutations?.length === 0) return 'query';
  const isReview = mutations?.every((name) => REVIEW_MUTATION.test(name));
  call.set({ nature: 'other', does: 'changes_github', keep: isReview ? 1 : 'exact', actionWords: mutations });
  if (mutations?.some((name) => /^(delete|archive|transfer)/.test(name))) call.set({ sensitive: 'destroys_work' });
  return 'mutation';
}

/** Reads are remembered for a repository, and posts and edits for its issues or its pull requests. */
function scopeSegmentsOf(path: string, isRead: boolean, method: string): number | undefined {
  if (isRead) return path.startsWith('repos/') ? 3 : undefined;
  return /^(POST|PATCH)$/.test(method) && /^repos\/[^/]+\/[^/]+\/(issues|pulls)\b/.test(path) ? 4 : undefined;
}

export function api(call: Invocation) {
  readJqFilter(call);
  const [endpoint = literal('')] = call.operands;
  const fields = call.values('-f', '-F');
  for (const field of call.values('-F')) {
    const at = field.text.indexOf('=@');
    if (at >= 0) call.touch('read', after(field, at + 2));
    else if (field.computed && field.computed.origin.kind !== 'token' && /^[^=]*=?$/.test(field.computed.lead))
      call.set(NOT_UNDERSTOOD);
  }
  const stated = call.values('-X').at(-1);
  if (stated?.computed ?? call.values('-H').some(redirectsRequest)) call.set(NOT_UNDERSTOOD);
  const method = stated?.text.toUpperCase() ?? (fields.length > 0 || call.has('--input') ? 'POST' : 'GET');

  const isQuery = /^\/?graphql$/.test(endpoint.text) && readGraphQl(call, fields) === 'query';

  const isComputed = [...fields, ...call.values('-H')].some(
    (value) => value.computed && value.computed.origin.kind !== 'token',
  );
  const isRead = isQuery || (/^(GET|HEAD)$/.test(method) && !isComputed && !call.has('--input'));
  const base = endpoint.text.includes('://') ? '' : API;
  const path = after(endpoint, base && endpoint.text.startsWith('/') ? 1 : 0);
  const url: Argument = {
    ...path,
    text: base + path.text,
    computed: path.computed && { ...path.computed, lead: base + path.computed.lead },
  };
  call.contact(url, {
    access: isRead ? 'read' : 'write',
    method,
    scopeSegments: scopeSegmentsOf(path.text, isRead, method),
  });
  if (
    !isRead &&
    method !== 'GET' &&
    /\/(hooks|keys|secrets|collaborators|protection|transfer|rulesets)(\/|$)|^repos\/[^/]+\/[^/]+\/?$/.test(path.text)
  )
    call.set(CONFIGURES);
}
