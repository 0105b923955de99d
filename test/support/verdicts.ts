import assert from 'node:assert/strict';
import { command } from './gate.ts';

/** Asserts one result for every request; a string is a command line. All the wrong ones are reported together. */
export async function assertAll(agent, expected, requests, common = {}) {
  const wrong = [];
  for (const request of requests) {
    const { result, reason, explanation } = await agent.evaluate({
      ...(typeof request === 'string' ? command(request) : request),
      ...common,
    });
    if (result !== expected || reason === 'error')
      wrong.push(`${request.resource ?? request} => ${result}: ${explanation}`);
  }
  assert.deepEqual(wrong, []);
}

/** One request for each line of a template literal. */
export const lines = (text) =>
  text
    .trim()
    .split('\n')
    .map((line) => line.trim());
