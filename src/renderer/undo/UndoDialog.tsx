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

/** Whether each file that the person has decided on is undone. */
type Chosen = ReadonlyMap<string, boolean>;

interface Choices {
  chosen: Chosen;
  onChoose: (files: UndoFile[], isUndone: boolean) => void;
}

const isUndone = (chosen: Chosen, { path, conflict }: UndoFile) => chosen.get(path) ?? !conflict;

const isChoice = ({ conflict, isAssumed }: UndoFile) => conflict !== undefined || isAssumed === true;

interface GroupProps extends Choices {
  scope: UndoScope;
  group: 'conflicts' | 'assumed' | 'files' | 'git';
  files: UndoFile[];
}

function FileGroup({ scope, group, files, chosen, onChoose }: GroupProps) {
  const [t, language] = [useMessages(), useLanguage()];
  const choices = files.filter(isChoice);
  const forAll = choices.length > 1 && (
    <>
      <Button onPress={() => onChoose(choices, false)}>{t('keepAll')}</Button>
      <Button onPress={() => onChoose(choices, true)}>{t('overwriteAll')}</Button>
    </>
  );
  const note = choices.length > 0 ? t(group === 'conflicts' ? 'conflictsNote' : 'assumedNote') : undefined;
  return (
    <Section title={t(group, { amount: files.length })} description={note} actions={forAll}>
      <PagedList items={files} first={group === 'git' ? 5 : undefined}>
        {(file) => (
          <FileRow key={file.path} scope={scope} file={file}>
            {isChoice(file) ? (
              <Segmented
                label={t('choice', { path: visible(shownPath(file.path, scope.roots)) })}
                hideLabel
                options={[
                  { id: 'keep', label: t('keep') },
                  { id: 'overwrite', label: translate(msg(`undo.change.${file.change}`), language), tone: 'ask' },
                ]}
                value={isUndone(chosen, file) ? 'overwrite' : 'keep'}
                onChange={(id) => onChoose([file], id === 'overwrite')}
              />
            ) : undefined}
          </FileRow>
        )}
      </PagedList>
    </Section>
  );
}

const groupOf = ({ conflict, isGit, isAssumed }: UndoFile): GroupProps['group'] =>
  conflict ? 'conflicts' : isGit ? 'git' : isAssumed ? 'assumed' : 'files';

function Preview({ preview, target, ...choices }: Choices & { preview: UndoPreview; target: UndoTarget }) {
  const t = useMessages();
  const { sessionId, roots, files, cannotUndo } = preview;
  const scope = { sessionId, target, roots };
  const groups = Object.groupBy(files, groupOf);
  const list = (group: GroupProps['group']) =>
    groups[group] && <FileGroup scope={scope} group={group} files={groups[group]} {...choices} />;
  return (
    <>
      {files.length > 0 ? <p className="muted">{t('intro')}</p> : <Notice>{t('nothing')}</Notice>}
      {list('conflicts')}
      {cannotUndo.length > 0 && (
        <Section title={t('cannotUndo')}>
          <CannotUndoList items={cannotUndo} roots={roots} />
        </Section>
      )}
      {list('files')}
      {list('assumed')}
      {list('git')}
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
  const [chosen, setChosen] = useState<Chosen>(new Map());
  const choose = (files: UndoFile[], choice: boolean) =>
    setChosen(new Map([...chosen, ...files.map(({ path }) => [path, choice] as const)]));
  const pathsChosen = (choice: boolean) => [...chosen.keys()].filter((path) => chosen.get(path) === choice);
  const [incomplete, setIncomplete] = useState<UndoResult>();
  const summary = ({ restored, kept }: UndoResult) => t('done', { restored: restored.length, kept: kept.length });

  const undo = useAction(async () => {
    const body = { ...target, overwrite: pathsChosen(true), keep: pathsChosen(false) };
    const result = await api(API.undo.run, { params, body });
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

  const hasWork = live.data?.files.some((file) => isUndone(chosen, file));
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
        {(preview) => <Preview preview={preview} target={target} chosen={chosen} onChoose={choose} />}
      </Loaded>
    </Modal>
  );
}
