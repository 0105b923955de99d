import { scriptTime, type ScriptJob } from './script-job.ts';

const CALLER = { id: 'sample', name: 'Sample agent', isCurator: true };
const PROJECT = { name: 'shop', root: '/home/dev/shop' };
const UNSET = { access: null, sensitive: null, words: null, host: null };

const EFFECTS: ScriptJob['requests'][number]['effect'][] = [
  {
    ...UNSET,
    permissionType: 'CommandLine',
    resource: 'git push origin main',
    words: ['git', 'push', 'origin', 'main'],
  },
  { ...UNSET, permissionType: 'FileAccess', resource: '/home/dev/shop/README.md', access: 'read' },
  { ...UNSET, permissionType: 'FileAccess', resource: '/home/dev/shop/README.md', access: 'write' },
  { ...UNSET, permissionType: 'NetworkAccess', resource: 'https://example.com/', access: 'read', host: 'example.com' },
  { ...UNSET, permissionType: 'Function', resource: 'mcp:github:create_issue' },
  { ...UNSET, permissionType: 'DataAccess', resource: 'mail/inbox', access: 'read' },
];

/** An effect of each kind, inside a project and outside any, which every script must be able to judge. */
export const sampleRequests = (now: Date): ScriptJob['requests'] =>
  [PROJECT, null].flatMap((project) =>
    EFFECTS.map((effect) => ({ caller: CALLER, project, effect, time: scriptTime(now) })),
  );
