import assert from 'node:assert/strict';
import { test } from 'node:test';
import { summaryOf } from '../../../src/main/api/route.ts';
import { ROUTES } from '../../../src/main/api/routes/index.ts';
import { routeSummaryIn } from '../../../src/shared/route-summaries.ts';

test('every change that a route records can be shown in Chinese', () => {
  const summaries = ROUTES.filter(({ changes }) => changes).map((route) => summaryOf(route, { client: 'codex' }));
  assert.deepEqual(
    summaries.filter((summary) => routeSummaryIn('zh-CN', summary) === summary),
    [],
  );
  assert.equal(routeSummaryIn('en', 'Add a rule'), 'Add a rule');
});
