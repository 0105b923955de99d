import type { FileDiff } from '../../shared/undo.ts';
import { ChangeDiff } from '../approval/ChangeDiff.tsx';
import '../approval/panel.css';
import { useMessages } from './messages.ts';

/** One file's diff from a checkpoint, or why there is none. */
export function FileDiffView({ path, diff }: { path: string; diff: FileDiff }) {
  const t = useMessages();
  if (diff.kind !== 'text') return <p className="ui-hint">{t(`diff.${diff.kind}`)}</p>;
  const { before, after, modes } = diff;
  return (
    <>
      {modes && <p className="ui-hint">{t('modes', { before: modes[0], after: modes[1] })}</p>}
      {(!modes || before !== after) && <ChangeDiff change={{ path, before, after }} />}
    </>
  );
}
