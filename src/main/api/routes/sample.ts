import { API } from '../../../shared/api/index.ts';
import { sendSampleRequest } from '../../gate/sample.ts';
import { route } from '../route.ts';

export const SAMPLE_ROUTES = [
  route(API.permissions.sample, {
    handle: ({ gate, actor, companyId, request }) => sendSampleRequest(gate, actor, companyId, request.signal),
  }),
];
