import { z } from 'zod';
import { Project } from '../project.ts';
import { Rule } from '../rule.ts';
import { Acceptance, ScanProgress, ScanReport, ScanRequest } from '../scan.ts';
import { contracts } from './contract.ts';

// The transcripts are in the home folder of the account that Assent runs under, so only an instance admin may scan.
export const scan = contracts('scan', {
  run: { method: 'POST', path: '/api/scan', action: 'instance:manage', body: ScanRequest, reply: ScanReport },
  stream: { method: 'POST', path: '/api/scan/stream', action: 'instance:manage', body: ScanRequest },
  progress: {
    method: 'GET',
    path: '/api/scan/progress',
    action: 'instance:manage',
    reply: z.object({ progress: ScanProgress.optional() }),
  },
  accept: {
    method: 'POST',
    path: '/api/scan/accept',
    action: 'instance:manage',
    body: Acceptance,
    reply: z.object({ projects: z.array(Project), rules: z.array(Rule) }),
  },
});
