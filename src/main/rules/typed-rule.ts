import { invalid } from '../../shared/errors.ts';
import { msg } from '../../shared/messages/index.ts';
import type { RuleInput } from '../../shared/rule.ts';
import { aliasesOf, isJudgedByEffects } from '../chain/tool-names.ts';

/** Other programs have functions called `shell` or `read_file`, so only the names that are plainly a client's count. */
const CLIENT_TOOL = /^([A-Z]|run_shell_command$|apply_patch$)/;

function assertNameCanMatch(name: string, allows: boolean) {
  const hasAliases = aliasesOf(name, allows).length > 0;
  if (/^(mcp__.*|[A-Z]\w*)\(.*\)$/s.test(name) && (!hasAliases || name.startsWith('mcp__')))
    throw invalid(msg('rules.tool_with_argument', { name }));
  if (/^mcp(_*$|___|::)/i.test(name) && name !== 'mcp') throw invalid(msg('rules.mcp_name', { name }));
  if (allows && CLIENT_TOOL.test(name) && isJudgedByEffects(name)) throw invalid(msg('rules.tool_allow', { name }));
}

/** In an allowed command, a `*` may be meant as the shell's own, so there it is a wildcard only when the rule says so. */
function impliesWildcards({ permissionType, resourcePrefix, result, exact, only }: RuleInput): boolean {
  if (exact || only || permissionType === 'NetworkAccess') return false;
  const text = resourcePrefix.trim();
  if (permissionType === 'FileAccess') return text.replace(/[\\/]\*\*?$/, '').includes('*');
  if (permissionType !== 'CommandLine') return text.includes('*');
  return result !== 'Allowed' && text.replace(/'[^']*'|"[^"]*"|\\.|[\s:]\*$/g, '').includes('*');
}

/** For a rule that a person or a program has just written. Stored and exported rules are taken as they are. */
export function typedRule<Input extends RuleInput>(input: Input, old?: RuleInput): Input {
  const isAsBefore = old?.resourcePrefix === input.resourcePrefix && old.result === input.result;
  if (input.permissionType === 'Function' && !isAsBefore)
    assertNameCanMatch(input.resourcePrefix.trim(), input.result === 'Allowed');
  return input.wildcards === undefined && impliesWildcards(input) ? { ...input, wildcards: true } : input;
}
