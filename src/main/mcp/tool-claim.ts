import type { GatewayCall, ToolHints } from '../../shared/gateway.ts';
import { english, msg, type Message } from '../../shared/messages/index.ts';
import type { GateRequest } from '../../shared/request.ts';

const WORDS = [
  ['readOnly', 'toolHint.readOnly', 'toolHint.notReadOnly'],
  ['destructive', 'toolHint.destructive', 'toolHint.notDestructive'],
  ['openWorld', 'toolHint.openWorld', 'toolHint.notOpenWorld'],
] as const;

function listOf([first, second, third]: Message[]): Message | undefined {
  if (!first || !second) return first;
  return third ? msg('toolHint.three', { first, second, third }) : msg('toolHint.two', { first, second });
}

function messageOfHints(hints: ToolHints): Message | undefined {
  const list = listOf(
    WORDS.flatMap(([name, yes, no]) => (hints[name] === undefined ? [] : msg(hints[name] ? yes : no))),
  );
  const says = list && msg('toolHint.says', { hints: list });
  if (!hints.isChanged) return says;
  const changed = msg('toolHint.changed');
  return says ? msg('toolHint.changedAndSays', { changed, says }) : changed;
}

/** The claim that a question about this call shows. */
export function toolClaim({ hints = {}, claim }: GatewayCall): Pick<GateRequest, 'claim' | 'claimMessage'> {
  const claimMessage = messageOfHints(hints);
  return claimMessage ? { claim: english(claimMessage), claimMessage } : { claim };
}
