// Past sessions in a scratch home. The fixtures were written by the pinned clients, and then cut short.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT, SHOP } from './gate.ts';

export const transcriptFixture = (name, cwd) =>
  readFileSync(join(ROOT, `test/fixtures/transcripts/${name}.jsonl`), 'utf8')
    .replaceAll(SHOP, cwd)
    .replaceAll(/"timestamp":"[\d-]+T/g, `"timestamp":"${new Date().toISOString().slice(0, 11)}`);

const REPLY = JSON.parse(
  transcriptFixture('claude-code', SHOP)
    .split('\n')
    .find((line) => line.includes('"tool_use"')),
);

/** A Claude Code session as `{ path: text }`. A call is a command, or `[tool, input]`. */
export function claudeSession(sessionId, cwd, calls, timestamp = new Date().toISOString()) {
  const lines = calls.map((call, at) => {
    const [name, input] = typeof call === 'string' ? ['Bash', { command: call }] : call;
    const content = [{ type: 'tool_use', id: `toolu_${sessionId}_${at}`, name, input }];
    return `${JSON.stringify({ ...REPLY, cwd, sessionId, timestamp, message: { ...REPLY.message, content } })}\n`;
  });
  return { [`.claude/projects/shop/${sessionId}.jsonl`]: lines.join('') };
}
