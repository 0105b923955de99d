import { Database, FileText, Globe, SquareTerminal, Wrench } from 'lucide-react';
import type { PermissionType } from '../../shared/permission.ts';
import { useWords } from './words.ts';

const ICONS = {
  CommandLine: SquareTerminal,
  FileAccess: FileText,
  NetworkAccess: Globe,
  Function: Wrench,
  DataAccess: Database,
};

export function TypeIcon({ type }: { type: PermissionType }) {
  const Icon = ICONS[type];
  return <Icon role="img" aria-label={useWords()(`type.${type}`)} className="muted" />;
}
