import { z } from 'zod';
import manifest from '../../../package.json' with { type: 'json' };
import type { Contract } from '../../shared/api/contract.ts';
import { ALL_CONTRACTS } from '../../shared/api/index.ts';
import { CLIENT_IDS } from '../clients/registry.ts';
import { ERROR_STATUS } from '../../shared/errors.ts';
import { Message } from '../../shared/messages/index.ts';
import { ROUTES } from '../../shared/messages/routes.ts';

const PARAMETER = /:(\w+)(\{[^/]*\})?/g;

const Failure = z.object({
  error: z.object({ code: z.enum(Object.keys(ERROR_STATUS)), message: z.string(), ...Message.partial().shape }),
});

function schemaOf(schema: z.ZodType, io: 'input' | 'output') {
  // A `$ref` to a cycle would be relative to the schema, and so point nowhere in the document.
  const { $schema, ...rest } = z.toJSONSchema(schema, { io, unrepresentable: 'any', cycles: 'throw' });
  return rest;
}

const asJson = (schema: object) => ({ content: { 'application/json': { schema } } });
const isForBoard = ({ action }: Contract) => action !== 'anyone' && !action.startsWith('agent:');

function parametersOf(route: Contract) {
  const { properties = {}, required = [] } = route.query ? schemaOf(route.query, 'input') : {};
  const company = isForBoard(route) ? { companyId: { type: 'string' } } : {};
  return [
    ...[...route.path.matchAll(PARAMETER)].map(([, name]) => ({
      name,
      in: 'path',
      required: true,
      schema: { type: 'string', enum: name === 'client' ? CLIENT_IDS : undefined },
    })),
    ...Object.entries<unknown>({ ...company, ...properties }).map(([name, schema]) => ({
      name,
      in: 'query',
      required: required.includes(name),
      schema,
    })),
  ];
}

function operationOf(route: Contract) {
  const { method, path, action, body, reply } = route;
  const words = path.replace(PARAMETER, 'by/$1').match(/[A-Za-z\d]+/g) ?? [];
  const success = reply
    ? { 200: { description: 'The reply.', ...asJson(schemaOf(reply, 'output')) } }
    : { '2XX': { description: 'No content, or content in a format of its own.' } };
  return {
    operationId: [method.toLowerCase(), ...words.slice(1)].join('_'),
    summary: ROUTES[route.id][0].replace(/\{\{(\w+)\}\}/g, 'the $1'),
    tags: words.slice(1, 2),
    security: action === 'anyone' ? [] : [{ [isForBoard(route) ? 'board' : 'agent']: [action] }],
    parameters: parametersOf(route),
    requestBody: body && { required: !body.safeParse({}).success, ...asJson(schemaOf(body, 'input')) },
    responses: { ...success, default: { $ref: '#/components/responses/Error' } },
  };
}

/** The OpenAPI 3.1 document of the contracts. */
export function openApiDocument() {
  const paths: Record<string, Record<string, object>> = {};
  for (const route of ALL_CONTRACTS) {
    const operations = (paths[route.path.replace(PARAMETER, '{$1}')] ??= {});
    operations[route.method.toLowerCase()] ??= operationOf(route);
  }
  const bearer = (description: string) => ({ type: 'http', scheme: 'bearer', description });
  return {
    openapi: '3.1.0',
    info: { title: manifest.productName, version: manifest.version, description: manifest.description },
    paths,
    components: {
      securitySchemes: { agent: bearer("An agent's key, or a run token."), board: bearer('A board key.') },
      responses: { Error: { description: 'A failure. A denial is not one.', ...asJson(schemaOf(Failure, 'output')) } },
    },
  };
}
