import type { OwnFiles } from '../own-files.ts';

const NOTES = 'memories/extensions/ad_hoc/notes/';

export const OWN_FILES: OwnFiles = {
  transcriptPath: /\/sessions\/\d{4}\/\d\d\/\d\d\/[^/]+$/,
  find(names) {
    if (`${names.join('/')}/`.startsWith(NOTES)) return { depth: 4, access: 'write' };
    return names[0] === 'memories' ? { depth: 1, access: 'read' } : undefined;
  },
};
