import assert from 'node:assert/strict';
import { readdirSync } from 'node:fs';
import { test } from 'node:test';
import { PAYLOADS, hooked, payload } from '../support/hook-payloads.ts';

/** Exactly what each client takes: Codex fails open on an extra key, and blocks on an allow at its first event. */
function acceptedReply(name, isAllowed, reason) {
  const [client, hookEventName] = name.split('.');
  const verdict = isAllowed ? 'allow' : 'deny';
  if (client === 'gemini') return { decision: verdict, reason };
  if (hookEventName === 'PermissionRequest') {
    const decision = isAllowed ? { behavior: verdict } : { behavior: verdict, message: reason };
    return { hookSpecificOutput: { hookEventName, decision } };
  }
  if (client === 'codex' && isAllowed) return {};
  return { hookSpecificOutput: { hookEventName, permissionDecision: verdict, permissionDecisionReason: reason } };
}

test('every captured payload gets a reply that its client accepts', async (t) => {
  const { answering } = await hooked(t);
  for (const name of readdirSync(PAYLOADS)) {
    const own = { session_id: name };
    const denied = await answering(name, { result: 'Denied', message: 'No.' }, own);
    assert.deepEqual(denied.reply, acceptedReply(name, false, 'Assent: The person denied this. Their note: No.'), name);
    const allowed = await answering(name, { result: 'Allowed' }, own);
    const pinned = name === 'gemini.BeforeTool.edit.json' && {
      hookSpecificOutput: {
        hookEventName: 'BeforeTool',
        tool_input: { ...payload(name).tool_input, file_path: '/home/dev/shop/a.txt' },
      },
    };
    assert.deepEqual(
      allowed.reply,
      { ...acceptedReply(name, true, 'Assent: The person allowed this.'), ...pinned },
      name,
    );
  }
});
