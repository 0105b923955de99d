import type { AskedEffect } from '../../shared/approval.ts';
import type { Action, Effect, FileEffect, NameEffect, NetworkEffect, RunEffect } from '../../shared/effect.ts';
import { isRoot, isWithin, mayBeWithin, parentOf, segmentsOf } from '../../shared/paths.ts';
import { quoteWords } from '../../shared/quoting.ts';
import type { Scope } from '../../shared/rule.ts';
import type { Verdict } from './chain.ts';
import { traceOf } from './explain.ts';
import { projectHolding, type Situation } from './situation.ts';

/** Narrowest first. */
interface Choices {
  scopes: Scope[];
  suggested: number;
}

const NONE: Choices = { scopes: [], suggested: 0 };
const NO_SUGGESTION = -1;
const MOST_FOLDERS = 4;

function commandChoices(effect: RunEffect, { projects, places }: Situation): Choices {
  const { permissionType, words, literalWords, cwd, actions, modes = [], leavesSandbox: outside } = effect;
  if (effect.hasLostFolder) return NONE;
  const project = projectHolding(cwd, projects);
  const folder = cwd && places.repository && isWithin(cwd, places.repository) ? places.repository : cwd;
  const here = project ? { projectId: project.id } : { folder };
  const scopeOf = ({ only, words }: Action) => ({
    permissionType,
    resourcePrefix: quoteWords(only === 'action' ? [...modes, ...words] : words),
    only,
    outside,
  });

  const [suggestion] = actions;
  const offersExact = literalWords === words.length && !(effect.hasImpliedTarget && suggestion);
  const exact = offersExact
    ? [{ permissionType, resourcePrefix: quoteWords([...modes, ...words]), exact: true, outside, ...here }]
    : [];
  if (!suggestion) return { scopes: exact, suggested: 0 };
  const sorted = actions.toSorted((a, b) => b.words.length - a.words.length);
  const anywhere = cwd && !effect.sensitive && !outside ? [scopeOf(suggestion)] : [];
  return {
    scopes: [...exact, ...sorted.map((action) => ({ ...scopeOf(action), ...here })), ...anywhere],
    suggested: exact.length + sorted.indexOf(suggestion),
  };
}

/** The same words may have another target next time, so only a deny of them can be remembered. */
const hasUnknownTarget = (effect: Effect) =>
  effect.permissionType === 'CommandLine' && effect.hasImpliedTarget === true && effect.actions.length === 0;

function fileChoices(effect: FileEffect, { places }: Situation, repository: string | undefined): Choices {
  const { permissionType, resource, access } = effect;
  const exact = { permissionType, resourcePrefix: resource, access, exact: true };
  // This also allows later reads of the secret file, so the person must choose it.
  if (effect.incidental) return { scopes: [exact], suggested: NO_SUGGESTION };
  // A folder that holds the home folder, or a system folder, is far more than was asked for.
  const isNarrowEnough = (folder: string) =>
    !isRoot(folder) &&
    !mayBeWithin(places.home, folder) &&
    !folder.includes('*') &&
    (segmentsOf(folder).length > 1 || folder === repository);
  const folders: string[] = [];
  let folder = effect.isFolder || effect.tree ? resource : parentOf(resource);
  for (; !effect.sensitive && isNarrowEnough(folder); folder = parentOf(folder)) {
    if (folders.length < MOST_FOLDERS || folder === repository) folders.push(folder);
  }
  return {
    scopes: [exact, ...folders.map((resourcePrefix) => ({ permissionType, resourcePrefix, access }))],
    suggested: folders.length === 0 ? 0 : 1 + Math.max(0, folders.indexOf(repository ?? '')),
  };
}

function networkChoices(effect: NetworkEffect): Choices {
  const { permissionType, resource, access, path, method } = effect;
  if (effect.disguised) return NONE;
  const origin = resource.slice(0, resource.length - path.length);
  const verb = access === 'write' && method ? `${method} ` : '';
  const scope = (depth: number) => ({
    permissionType,
    access,
    resourcePrefix: verb + [origin, ...segmentsOf(path).slice(0, depth)].join('/'),
  });
  const whole = segmentsOf(path).length;
  const exact = effect.openEnded ? [] : [{ ...scope(whole), exact: true }];
  if (effect.sensitive || path.includes('*')) return { scopes: exact, suggested: 0 };
  const suggested = Math.min(whole, effect.scopeSegments ?? (access === 'write' ? whole : 0));
  const depths = [...new Set([suggested, Math.min(1, whole), 0])].sort((a, b) => b - a);
  // A path beneath a send's own is usually another action, as `/orders/1/refund` is beneath `/orders`.
  const suggestsExact = access === 'write' && effect.scopeSegments === undefined && exact.length > 0;
  return {
    scopes: [...exact, ...depths.map(scope)],
    suggested: suggestsExact ? 0 : exact.length + depths.indexOf(suggested),
  };
}

/** What one project's code may reach is not opened to other projects, unless the person chooses that. */
function tunnelChoices({ scopes, suggested }: Choices, { project }: Situation): Choices {
  if (!project) return { scopes, suggested };
  const here = scopes.map((scope) => ({ ...scope, projectId: project.id }));
  return { scopes: [...here, ...scopes.slice(-1)], suggested };
}

function nameChoices(
  { permissionType, resource, access, gives, sensitive }: NameEffect,
  { project }: Situation,
): Choices {
  if (gives)
    return project
      ? { scopes: [{ permissionType, resourcePrefix: resource, exact: true, projectId: project.id }], suggested: 0 }
      : NONE;
  const ends = [...resource.matchAll(/[:/.]+/g)].map(({ index }) => index).filter((index) => index > 0);
  const wider = ends
    .reverse()
    .slice(0, 2)
    .map((end) => resource.slice(0, end));
  const prefixes = wider.filter((prefix) => !sensitive && prefix !== 'mcp' && !prefix.includes('*'));
  const only = access === 'read' ? { access } : {};
  const exact = { permissionType, resourcePrefix: resource, exact: true, ...only };
  return {
    scopes: [exact, ...prefixes.map((resourcePrefix) => ({ permissionType, resourcePrefix, ...only }))],
    suggested: 0,
  };
}

function choicesFor(effect: Effect, situation: Situation, repositoryOf: (path: string) => string | undefined): Choices {
  if (effect.opaque) return NONE;
  switch (effect.permissionType) {
    case 'CommandLine':
      return commandChoices(effect, situation);
    case 'FileAccess':
      return fileChoices(effect, situation, repositoryOf(effect.resource));
    case 'NetworkAccess':
      return effect.tunnel ? tunnelChoices(networkChoices(effect), situation) : networkChoices(effect);
    default:
      return nameChoices(effect, situation);
  }
}

/** An effect as the dialog shows it, with the scopes that can be remembered and the one to suggest. */
export function askedEffect(
  verdict: Verdict,
  situation: Situation,
  repositoryOf: (path: string) => string | undefined,
): AskedEffect {
  const { effect, result, decidedBy } = verdict;
  const isOpen = result === 'AskUser' && decidedBy.source !== 'command';
  const choices = isOpen ? choicesFor(effect, situation, repositoryOf) : NONE;
  const alwaysAsks = decidedBy.source !== 'default' && decidedBy.source !== 'sensitivity';
  const allowCanBeRemembered =
    choices.scopes.length > 0 &&
    !effect.onceOnly &&
    !hasUnknownTarget(effect) &&
    !alwaysAsks &&
    !situation.distrusted &&
    !situation.needsPerson?.(effect);
  return { ...traceOf(verdict), ...choices, allowCanBeRemembered };
}
