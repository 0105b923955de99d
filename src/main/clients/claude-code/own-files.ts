import type { OwnFileFacts, OwnFiles } from '../own-files.ts';

const folderNameOf = (root: string) => root.replace(/[^a-zA-Z0-9]/g, '-');

/** If the input names no transcript, accept a folder that holds no other project's sessions. */
function isOwnProject(name: string, { settings, roots, transcript, disk }: OwnFileFacts): boolean {
  if (roots.some((root) => folderNameOf(root) === name)) return true;
  if (transcript) return transcript[1] === name;
  return disk.list(`${settings}/projects/${name}`).every((entry) => entry.name === 'memory');
}

export const OWN_FILES: OwnFiles = {
  transcriptPath: /\/projects\/[^/]+\/[^/]+\.jsonl$/,
  find([top, project, name, inner], facts) {
    if (top === 'plans' || top === 'agent-memory') return { depth: 1, access: 'write' };
    if (top !== 'projects' || !project || !name || !isOwnProject(project, facts)) return undefined;
    if (name === 'memory') return { depth: 3, access: 'write' };
    // After compacting, the model is pointed to its session's transcript.
    if ([name, `${name}.jsonl`].includes(facts.transcript?.[2] ?? '')) return { depth: 3, access: 'read' };
    return inner === 'tool-results' ? { depth: 4, access: 'read' } : undefined;
  },
};
