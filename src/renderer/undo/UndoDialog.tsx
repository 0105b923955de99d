import { useState } from 'react';
import { API } from '../../shared/api/index.ts';
import { msg, translate } from '../../shared/messages/index.ts';
import { shownPath, type UndoFile, type UndoPreview, type UndoResult, type UndoTarget } from '../../shared/undo.ts';
import { visible } from '../../shared/visible.ts';
import { api } from '../gate/connection.ts';
import { useLive } from '../gate/queries.ts';
import {
  Button,
  Loaded,
  Modal,
  Notice,
  Section,
  Segmented,
  toast,
  useAction,
  useLanguage,
  useWords,
} from '../ui/index.ts';
import { useMessages } from './messages.ts';
import './undo.css';
import { CannotUndoList, FailureList, FileRow, PagedList, type UndoScope } from './UndoLists.tsx';

interface Choices {
  overwrite: ReadonlySet<string>;
  onChoose: (overwrite: ReadonlySet<string>) => void;
}

function Conflicts({ scope, files, overwrite, onChoose }: Choices & { scope: UndoScope; files: UndoFile[] }) {
  const [t, language] = [useMessages(), useLanguage()];
  function choose(path: string, isOverwritten: boolean) {
    const others = [...overwrite].filter((each) => each !== path);
    onChoose(new Set(isOverwritten ? [...others, path] : others));
  }
  const forAll = files.length > 1 && (
    <>
      <Button onPress={() => onChoose(new Set())}>{t('keepAll')}</Button>
      <Button onPress={() => onChoose(new Set(files.map(({ path }) => path)))}>{t('overwriteAll')}</Button>
    </>
  );
  return (
    <Section title={t('conflicts', { amount: files.length })} description={t('conflictsNote')} actions={forAll}>
      <PagedList items={files}>
        {(file) => (
          <FileRow key={file.path} scope={scope} file={file}>
            <Segmented
              label={t('choice', { path: visible(shownPath(file.path, scope.roots)) })}
              hideLabel
              options={[
                { id: 'keep', label: t('keep') },
                { id: 'overwrite', label: translate(msg(`undo.change.${file.change}`), language), tone: 'ask' },
              ]}
              value={overwrite.has(file.path) ? 'overwrite' : 'keep'}
              onChange={(id) => choose(file.path, id === 'overwrite')}
            />
          </FileRow>
        )}
      </PagedList>
    </Section>
  );
}

function Preview({ preview, target, ...choices }: Choices & { preview: UndoPreview; target: UndoTarget }) {
  const t = useMessages();
  const { sessionId, roots, files, cannotUndo } = preview;
  const scope = { sessionId, target, roots };
  const groups = Object.groupBy(files, ({ conflict, isGit }) => (conflict ? 'conflicts' : isGit ? 'git' : 'files'));
  const list = (group: 'files' | 'git', first?: number) =>
    groups[group] && (
      <Section title={t(group, { amount: groups[group].length })}>
        <PagedList items={groups[group]} first={first}>
          {(file) => <FileRow key={file.path} scope={scope} file={file} />}
        </PagedList>
      </Section>
    );
  return (
    <>
      {files.length > 0 ? <p className="muted">{t('intro')}</p> : <Notice>{t('nothing')}</Notice>}
      {groups.conflicts && <Conflicts scope={scope} files={groups.conflicts} {...choices} />}
      {cannotUndo.length > 0 && (
        <Section title={t('cannotUndo')}>
          <CannotUndoList items={cannotUndo} roots={roots} />
        </Section>
      )}
      {list('files')}
      {list('git', 5)}
    </>
  );
}

interface Props {
  sessionId: string;
  /** Left out, the whole session. */
  target?: UndoTarget;
  onClose: () => void;
}

/** Previews an undo, lets the person settle its conflicts, and carries it out. */
export function UndoDialog({ sessionId, target = {}, onClose }: Props) {
  const [t, words] = [useMessages(), useWords()];
  const params = { id: sessionId };
  const live = useLive(API.undo.preview, [], { params, body: target });
  const [overwrite, setOverwrite] = useState<ReadonlySet<string>>(new Set());
  const [incomplete, setIncomplete] = useState<UndoResult>();
  const summary = ({ restored, kept }: UndoResult) => t('done', { restored: restored.length, kept: kept.length });

  const undo = useAction(async () => {
    const result = await api(API.undo.run, { params, body: { ...target, overwrite: [...overwrite] } });
    if (result.failed.length > 0) return setIncomplete(result);
    const { undoId: before } = result;
    const undoAgain = async () => toast(summary(await api(API.undo.run, { params, body: { before } })));
    toast(summary(result), { undo: before === undefined ? undefined : undoAgain });
    onClose();
  });

  const title = t(target.path ? 'title.file' : target.before ? 'title.call' : 'title.session');
  if (incomplete)
    return (
      <Modal wide title={title} onClose={onClose}>
        <Notice tone="deny">{summary(incomplete)}</Notice>
        <Section title={t('failed')}>
          <FailureList items={incomplete.failed} roots={incomplete.roots} />
        </Section>
      </Modal>
    );

  const hasWork = live.data?.files.some(({ path, conflict }) => !conflict || overwrite.has(path));
  const footer = (
    <>
      <Button onPress={onClose}>{words('cancel')}</Button>
      <Button variant="primary" isDisabled={!hasWork} isPending={undo.isPending} onPress={() => undo.run()}>
        {words('undo')}
      </Button>
    </>
  );
  return (
    <Modal wide title={title} onClose={onClose} footer={footer}>
      {undo.error && <Notice tone="deny">{undo.error}</Notice>}
      <Loaded live={live}>
        {(preview) => <Preview preview={preview} target={target} overwrite={overwrite} onChoose={setOverwrite} />}
      </Loaded>
    </Modal>
  );
}
