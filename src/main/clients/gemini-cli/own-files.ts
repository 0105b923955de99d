import type { OwnFileFacts, OwnFiles } from '../own-files.ts';

const isOwnProject = (name: string, { settings, roots, transcript, disk }: OwnFileFacts) =>
  transcript?.[1] === name || roots.includes(disk.text(`${settings}/tmp/${name}/.project_root`).trim());

export const OWN_FILES: OwnFiles = {
  transcriptPath: /\/tmp\/[^/]+\/chats\/[^/]+$/,
  find([top, project, name, inner], facts) {
    if (top !== 'tmp' || !project || !isOwnProject(project, facts)) return undefined;
    // Exclude `skills` and `.inbox`, since Gemini CLI offers to install the skills and patches in them.
    if (name === 'memory') return { depth: 3, access: 'write', except: ['skills', '.inbox'] };
    if (name === 'tool-outputs') return { depth: 3, access: 'read' };
    if (name === 'plans') return { depth: 3, access: 'write' };
    return inner === 'plans' ? { depth: 4, access: 'write' } : undefined;
  },
};
