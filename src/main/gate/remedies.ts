// For something that the sandbox refused, finds its current verdict and the rule that would allow it.
import type { AuditEntry } from '../../shared/audit.ts';
import { verbatim } from '../../shared/errors.ts';
import { msg } from '../../shared/messages/index.ts';
import { isWithin, parentOf, segmentsOf } from '../../shared/paths.ts';
import type { Access } from '../../shared/permission.ts';
import { canBeProject } from '../../shared/project.ts';
import type { GateRequest } from '../../shared/request.ts';
import type { Scope } from '../../shared/rule.ts';
import type { RecentRefusal } from '../../shared/sandbox.ts';
import type { Verdict } from '../chain/chain.ts';
import { decisionOf } from '../chain/explain.ts';
import { askedEffect } from '../chain/suggestions.ts';
import { leadsOutside } from '../sandbox/environment.ts';
import { compileProfile, RANK } from '../sandbox/profile.ts';
import type { Chain, Judgement } from './judgement.ts';

export type Remedy = Pick<RecentRefusal, 'remedy' | 'isAllowed'> & { scope?: Scope };

const ALLOWED: Remedy = { remedy: msg('confinement.remedy.allowed'), isAllowed: true };
const BY_QUESTION: Remedy = { remedy: msg('confinement.remedy.question') };
const byRule = (scope: Scope): Remedy => ({ remedy: msg('confinement.remedy.rule'), scope });

/** Folders that many programs share, which are too broad to suggest in a rule. */
const SHARED_FOLDER = /\/(\.config|\.local(\/(share|state))?|Library(\/Application Support)?)$/;

const reasonOf = ({ explanation, explanationMessage }: Pick<AuditEntry, 'explanation' | 'explanationMessage'>) => ({
  remedy: explanationMessage ?? verbatim(explanation),
});

/** A deny or an "always ask", which a further allow would not lift. */
const objects = ({ result, decidedBy: { source } }: Verdict) =>
  result !== 'Allowed' && source !== 'default' && source !== 'sensitivity';

/** The request with which the refused command would ask for the same thing. */
export function requestFor(entry: AuditEntry): GateRequest {
  const { permissionType, resource, access, cwd, tool, runningCommand = '' } = entry;
  const [connection] = entry.attempts ?? [];
  if (permissionType === 'NetworkAccess' && connection) return { attempts: [connection], cwd, tool, runningCommand };
  const quoted = resource.includes('"') ? `'${resource}'` : `"${resource}"`;
  const what = permissionType === 'DataAccess' ? resource : `${access}:${quoted}`;
  const line = `# assent: needs ${what}\n${runningCommand.replace(/^(\s*#[^\n]*)+/, '')}`;
  return { attempts: [{ permissionType: 'CommandLine', resource: line }], cwd, tool, launcher: 'assent' };
}

function forPath(path: string, access: Access, { effect, result }: Verdict, chain: Chain): Remedy {
  const { situation, closed, machine } = chain;
  const exact = { permissionType: 'FileAccess', resourcePrefix: path, access, exact: true } as const;
  if (effect.summary === 'changes_unrecorded') return result === 'Allowed' ? ALLOWED : byRule(exact);
  const profile = compileProfile({ situation, closed });
  // Inside the project the sandbox refuses only control and protected paths, and no rule can open those.
  if ((effect.sensitive ?? effect.onceOnly) || profile.roots.some((root) => isWithin(path, root))) return BY_QUESTION;

  const kind = machine.disk.kind(path);
  const opened = kind ? path : parentOf(path);
  if (machine.disk.kind(opened) && RANK[profile.placeAt(opened).access] >= RANK[access]) return ALLOWED;
  if (kind === 'file') return byRule(exact);
  const isNarrow = canBeProject(opened, machine.home) && segmentsOf(opened).length > 1 && !SHARED_FOLDER.test(opened);
  if (isNarrow && machine.disk.kind(opened) === 'folder' && !/[*?]/.test(opened))
    return byRule({ ...exact, resourcePrefix: opened, exact: false });
  return kind ? BY_QUESTION : { remedy: msg('confinement.remedy.missing') };
}

/** `judgement` is the current judgement of `requestFor(entry)`. */
export function remedyFor(entry: AuditEntry, { decision, chain }: Judgement): Remedy {
  const { permissionType, resource, access = 'read', runningCommand } = entry;
  if (entry.reason === 'self_protection') return reasonOf(entry);
  if (permissionType === 'DataAccess' && leadsOutside(resource.slice(1)))
    return { remedy: msg('confinement.leadsOutside', { name: resource }) };
  if (!chain) return reasonOf(decision);
  const isConnection = permissionType === 'NetworkAccess';
  const verdicts = chain.verdicts.filter(
    ({ effect }) => isConnection || effect.isRequested === true || effect.resource === resource,
  );
  if (verdicts.some(objects)) return reasonOf(decisionOf(verdicts.filter(objects)));
  if (isConnection) {
    const isAllowed = decision.result === 'Allowed';
    return isAllowed ? ALLOWED : byRule({ permissionType, resourcePrefix: resource, access: 'write' });
  }

  const asked = verdicts.findLast(({ effect }) => effect.isRequested);
  if (!asked) return BY_QUESTION;
  if (asked.effect.permissionType === 'FileAccess')
    return chain.scope ? { remedy: msg('confinement.remedy.scope') } : forPath(resource, access, asked, chain);
  if (asked.result === 'Allowed') return ALLOWED;
  const { scopes, suggested, allowCanBeRemembered } = askedEffect(asked, chain.situation, () => undefined);
  // A rule for a redacted command would never match.
  const scope = allowCanBeRemembered && !runningCommand?.includes('[redacted]') && scopes[suggested];
  return scope ? byRule(scope) : BY_QUESTION;
}
