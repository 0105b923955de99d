import assert from 'node:assert/strict';
import { test } from 'node:test';
import { FAMILIES } from '../../../src/main/effects/programs/index.ts';
import { describeLine } from '../../support/effects.ts';

for (const [names, { examples }] of Object.values(FAMILIES).flatMap(Object.entries)) {
  test(`the examples of ${names.slice(0, 60)}`, () => {
    assert.notDeepEqual(examples, {});
    assert.deepEqual(Object.fromEntries(Object.keys(examples).map((line) => [line, describeLine(line)])), examples);
  });
}

test('no program has two entries', () => {
  const names = Object.values(FAMILIES).flatMap((family) => Object.keys(family).flatMap((key) => key.split(' ')));
  assert.deepEqual(
    names.filter((name, index) => names.indexOf(name) !== index),
    [],
  );
});
