import { after, literal, NUMBER, TOKEN, type Argument } from '../../argument.ts';
import { networkEffects } from '../../network.ts';
import type { Invocation } from '../invocation.ts';
import { CONFIGURES, NOT_UNDERSTOOD, SHOWS_SECRETS, type Family, type Spec, type Traits } from '../program.ts';
import { redirectsRequest } from './http-clients.ts';
import { checkFilter } from './text-tools.ts';

const API = 'https://api.github.com/';
const REPOSITORY_SEGMENTS = 3;
/** Fields that GitHub keeps free of spaces and leading dashes. */
const TAME_FIELD = /^\.(\[\d*\]\.)?(number|id|databaseId|nameWithOwner|name|owner\.login|headRefOid|sha)$/;

const HOSTED = /^[^/]*[.:].*\/.*\//;

const DELETES: Traits = { does: 'changes_github', sensitive: 'destroys_work' };

function output(call: Invocation) {
  const filter = call.values('-q').at(-1);
  checkFilter(call, filter);
  const isNameOfRepository = call.effect.words.includes('repo');
  // A header can ask for a file's own text, whose fields hold anything.
  if (!filter || call.has('-H') || !TAME_FIELD.test(filter.text)) return;
  if (isNameOfRepository || !filter.text.endsWith('.name'))
    call.prints = /(number|databaseId)$/.test(filter.text) ? NUMBER : TOKEN;
}

/** A deny of the host binds gh too, and a repository on another host is a contact of its own. */
function repository(call: Invocation) {
  const takesRepository = call.effect.words.includes('repo');
  const named = [
    ...call.values('-R').filter(({ text }) => HOSTED.test(text)),
    ...call.operands.filter(({ text }) => text.includes('://') || (takesRepository && HOSTED.test(text))),
  ];
  for (const address of named) call.touch('get', address);
  call.add(networkEffects(literal(API), { access: 'read' }, call.place) ?? [], { speculative: true });
}

const VIEWS: Spec = {
  nature: 'reads',
  anyFlag: true,
  options: '-R|--repo -q|--jq --json -t|--template -L|--limit -S|--search',
  operands: ['text'],
  with: { '-w|--web': { nature: 'other' } },
  refine(call) {
    // A flag that is not listed may have taken the word before such a one as its value.
    if (
      [...call.operands, ...call.flags.flatMap(({ value }) => value ?? [])].some(({ text }) =>
        /^-(-jq|\w*q)/.test(text),
      )
    )
      call.set(NOT_UNDERSTOOD);
    output(call);
    repository(call);
  },
};

const CHANGES: Spec = {
  does: 'changes_github',
  options: '-R|--repo -t|--title -b|--body -n|--notes -B|--base -H|--head -l|--label',
  flags: { '-F|--body-file --notes-file': 'read' },
  refine: repository,
};
const UPLOADS: Spec = { ...CHANGES, does: 'publishes', keep: 'exact' };

function api(call: Invocation) {
  output(call);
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

  const isGraphQl = /^\/?graphql$/.test(endpoint.text);
  const queries = fields.filter(({ text }) => text.startsWith('query='));
  const isQuery =
    isGraphQl &&
    !call.has('--input') &&
    queries.length > 0 &&
    queries.every(({ text, computed }) => !computed && !/mutation|=@/.test(text));
  // One address takes every mutation, so only the exact line says what is done.
  if (isGraphQl && !isQuery) call.set({ nature: 'other', does: 'changes_github', keep: 'exact' });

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
    scopeSegments: path.text.startsWith('repos/') ? REPOSITORY_SEGMENTS : undefined,
  });
  if (
    !isRead &&
    method !== 'GET' &&
    /\/(hooks|keys|secrets|collaborators|protection|transfer|rulesets)(\/|$)|^repos\/[^/]+\/[^/]+\/?$/.test(path.text)
  )
    call.set(CONFIGURES);
}

export const GH: Family = {
  gh: {
    callsService: true,
    keep: 'exact',
    subcommands: {
      api: {
        nature: 'reads',
        does: 'transfers',
        switches: '--paginate --slurp -i|--include --silent',
        options: '-X|--method -f|--raw-field -F|--field -H|--header -q|--jq -t|--template --cache -p|--preview',
        flags: { '--input': 'read', '--hostname': 'opaque' },
        with: { '--verbose': SHOWS_SECRETS },
        operands: ['text'],
        refine: api,
      },
      'pr issue run workflow label cache project': {
        options: '-R|--repo',
        subcommands: {
          'view list|ls status diff checks watch': VIEWS,
          delete: DELETES,
          checkout: { does: 'changes_repository', with: { '-f|--force': DELETES } },
          download: { flags: { '-D|--dir': 'writeTree' } },
        },
        otherSubcommand: CHANGES,
      },
      repo: {
        subcommands: {
          'view list': VIEWS,
          clone: { does: 'fetches', operands: ['text', 'write'] },
          'delete archive rename sync': DELETES,
          'edit deploy-key': CONFIGURES,
        },
        otherSubcommand: UPLOADS,
      },
      'release gist': { subcommands: { 'view list': VIEWS, 'delete delete-asset': DELETES }, otherSubcommand: UPLOADS },
      'search status': VIEWS,
      auth: {
        subcommands: { status: { nature: 'reads', with: { '-t|--show-token': SHOWS_SECRETS } }, token: SHOWS_SECRETS },
        otherSubcommand: CONFIGURES,
      },
      'alias extension|ext config secret variable ssh-key gpg-key codespace': CONFIGURES,
    },
    examples: {
      'gh pr view 2 --json title -q .title': 'reads',
      'gh pr create -t x -F notes.md': 'other read:notes.md',
      'gh api repos/o/r/pulls --paginate': 'reads get:api.github.com/repos/o/r/pulls',
      'gh api repos/o/r/issues -f title=x': 'reads send:api.github.com/repos/o/r/issues',
      'gh api -X DELETE /repos/o/r/labels/x': 'reads send:api.github.com/repos/o/r/labels/x!destroys_work',
      'gh api gists -F content=@.env': 'reads read:.env!secret send:api.github.com/gists',
      "gh api graphql -f query='{ viewer { login } }'": 'reads get:api.github.com/graphql',
      "gh api graphql -f query='mutation { x }'": 'other send:api.github.com/graphql',
      'gh pr list -q env.GH_TOKEN': 'other!secret',
      'gh auth token': 'other!secret',
      'gh repo delete o/r': 'other!destroys_work',
    },
  },
};
