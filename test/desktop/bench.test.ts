import assert from 'node:assert/strict';
import { readdirSync } from 'node:fs';
import { test } from 'node:test';

const ROWS = new URL('../../bench/rows/', import.meta.url);

// The benchmark has no type check and is seldom run whole, so a renamed export would go unnoticed.
test('every row of the benchmark loads', async () => {
  for (const name of readdirSync(ROWS))
    assert.equal(typeof (await import(new URL(name, ROWS).href)).measure, 'function', name);
});
