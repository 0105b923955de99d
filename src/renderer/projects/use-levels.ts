import { ProjectLevel } from '../../shared/project.ts';
import { useMessages } from './messages.ts';

export function useLevels() {
  const t = useMessages();
  return ProjectLevel.options.map((id) => ({ id, label: t(`level.${id}`) }));
}
