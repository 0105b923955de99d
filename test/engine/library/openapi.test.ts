import assert from 'node:assert/strict';
import { test } from 'node:test';
import { z } from 'zod';
import { ALL_CONTRACTS as ROUTES } from '../../../src/shared/api/index.ts';
import { command, httpClient, startGate } from '../../support/gate.ts';

const schemaIn = ({ content }) => z.fromJSONSchema(content['application/json'].schema);

test('the OpenAPI document describes every route, and what they really take and give', async (t) => {
  const gate = await startGate(t);
  const document = await httpClient(gate.url)('GET', '/api/openapi.json');
  assert.equal(document.openapi, '3.1.0');

  const operations = Object.entries(document.paths).flatMap(([path, methods]) =>
    Object.values(methods).map((operation) => ({ path, ...operation })),
  );
  assert.equal(operations.length, ROUTES.length);
  assert.equal(new Set(operations.map(({ operationId }) => operationId)).size, ROUTES.length);
  for (const { path, parameters } of operations) {
    const declared = parameters.filter((each) => each.in === 'path').map(({ name }) => `{${name}}`);
    assert.deepEqual(declared, path.match(/\{\w+\}/g) ?? []);
    assert.doesNotMatch(path, /[:*]/);
  }
  assert.deepEqual(
    [...new Set(JSON.stringify(document).match(/"\$ref":"[^"]*"/g))],
    ['"$ref":"#/components/responses/Error"'],
  );

  const { requestBody, responses, security } = document.paths['/api/permissions/evaluate'].post;
  const agent = await gate.addAgent();
  assert.deepEqual(Object.keys(security[0]), ['agent']);
  assert.ok(schemaIn(requestBody).safeParse(command('git push')).success);
  assert.ok(!schemaIn(requestBody).safeParse({ resource: 'git push' }).success);
  assert.ok(schemaIn(responses[200]).safeParse(await agent.evaluate(command('git push'))).success);
  const failure = await agent.call.raw('POST', '/api/permissions/evaluate', {});
  assert.ok(schemaIn(document.components.responses.Error).safeParse(failure.body).success);
});
