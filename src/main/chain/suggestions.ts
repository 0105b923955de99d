import type { AskedEffect } from '../../shared/approval.ts';
import type { Effect, FileEffect, NameEffect, NetworkEffect, RunEffect } from '../../shared/effect.ts';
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
const MOST_FOLDERS = 4;

function commandChoices(effect: RunEffect, { projects, places }: Situation): Choices {
  const { permissionType, words, literalWords, cwd } = effect;
  if (effect.hasLostFolder) return NONE;
  const project = projectHolding(cwd, projects);
  const folder = cwd && places.repository && isWithin(cwd, places.repository) ? places.repository : cwd;
  const here = project ? { projectId: project.id } : { folder };
  const prefix = (length: number) => ({ permissionType, resourcePrefix: quoteWords(words.slice(0, length)) });

  const exact = literalWords === words.length ? [{ ...prefix(words.length), exact: true, ...here }] : [];
  const lengths = effect.sensitive ? [] : effect.prefixes.filter((length) => length <= literalWords);
  const [careful] = lengths;
  if (careful === undefined) return { scopes: exact, suggested: 0 };
  const sorted = [...new Set(lengths)].sort((a, b) => b - a);
  return {
    scopes: [...exact, ...sorted.map((length) => ({ ...prefix(length), ...here })), ...(cwd ? [prefix(careful)] : [])],
    suggested: exact.length + sorted.indexOf(careful),
  };
}

function fileChoices(effect: FileEffect, { places }: Situation, repository: string | undefined): Choices {
  const { permissionType, resource, access } = effect;
  // Letting one search pass a secret file is no reason to let the file be read from now on.
  if (effect.incidental) return NONE;
  // A folder that holds the home folder, or a system folder, is far more than was asked for.
  const isModest = (folder: string) =>
    !isRoot(folder) &&
    !mayBeWithin(places.home, folder) &&
    !folder.includes('*') &&
    (segmentsOf(folder).length > 1 || folder === repository);
  const folders: string[] = [];
  let folder = effect.isFolder || effect.tree ? resource : parentOf(resource);
  for (; !effect.sensitive && isModest(folder); folder = parentOf(folder)) {
    if (folders.length < MOST_FOLDERS || folder === repository) folders.push(folder);
  }
  const exact = { permissionType, resourcePrefix: resource, access, exact: true };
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
  const careful = Math.min(whole, effect.scopeSegments ?? (access === 'write' ? whole : 0));
  const depths = [...new Set([careful, Math.min(1, whole), 0])].sort((a, b) => b - a);
  return { scopes: [...exact, ...depths.map(scope)], suggested: exact.length + depths.indexOf(careful) };
}

function nameChoices({ permissionType, resource, access }: NameEffect): Choices {
  const ends = [...resource.matchAll(/[:/.]+/g)].map(({ index }) => index).filter((index) => index > 0);
  const wider = ends
    .reverse()
    .slice(0, 2)
    .map((end) => resource.slice(0, end));
  const prefixes = wider.filter((prefix) => prefix !== 'mcp' && !prefix.includes('*'));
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
      return networkChoices(effect);
    default:
      return nameChoices(effect);
  }
}

/** An effect as the dialog shows it, with what a careful person would remember of it. */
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
    !alwaysAsks &&
    !situation.distrusted &&
    !situation.needsPerson?.(effect);
  return { ...traceOf(verdict), ...choices, allowCanBeRemembered };
}
