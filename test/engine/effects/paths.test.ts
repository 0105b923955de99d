import assert from 'node:assert/strict';
import { test } from 'node:test';
import { parentOf } from '../../../src/shared/paths.ts';

test('only a root is its own parent, also where a folder name ends like a drive', () => {
  const parents = {
    '/a/b:/c': '/a/b:',
    '/a/b:': '/a',
    '/C:/a': '/C:',
    '/a': '/',
    '/': '/',
    'C:/a': 'C:/',
    'C:/': 'C:/',
  };
  assert.deepEqual(Object.keys(parents).map(parentOf), Object.values(parents));
});
