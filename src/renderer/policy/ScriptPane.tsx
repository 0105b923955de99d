import { FileCode, History } from 'lucide-react';
import { lazy, Suspense, useState } from 'react';
import type { ReplyOf } from '../../shared/api/call.ts';
import { API } from '../../shared/api/index.ts';
import { editOf } from '../../shared/edit.ts';
import { packTitle } from '../../shared/messages/explanation.ts';
import { translate } from '../../shared/messages/index.ts';
import type { ScriptTemplate } from '../../shared/policy.ts';
import { useMay } from '../access/data.ts';
import { api } from '../gate/connection.ts';
import { useDryRun, useLive } from '../gate/queries.ts';
import { Turned } from '../rules/ChangePreviewPane.tsx';
import { Bench } from '../try-it/Bench.tsx';
import {
  Badge,
  Button,
  formatDateTime,
  FormModal,
  Loading,
  Menu,
  Notice,
  Section,
  toast,
  useAction,
  useLanguage,
  useWords,
} from '../ui/index.ts';
import { useMessages } from './messages.ts';
import { FailureNotice, ScriptFailures } from './ScriptFailures.tsx';
import { useScriptDraft } from './use-script-draft.ts';

const CodeEditor = lazy(() => import('./CodeEditor.tsx'));

/** How a script did when it was tried, and the stored one that it would replace. */
type Trial = ReplyOf<typeof API.policy.previewScript> & { script: string; replaces: string };

function EarlierVersions({ onChoose }: { onChoose: (script: string) => void }) {
  const [t, language] = [useMessages(), useLanguage()];
  const versions = useLive(API.policy.earlierScripts, ['policy']).data?.versions ?? [];
  if (versions.length === 0) return null;
  const items = versions.map(({ script, replacedAt }, index) => ({
    label: `${index + 1}. ${t(script.trim() ? 'version' : 'emptyVersion', { time: formatDateTime(replacedAt, language) })}`,
    onAction: () => onChoose(script),
  }));
  return <Menu label={t('versions')} trigger={<Button icon={History}>{t('versions')}</Button>} items={items} />;
}

export function ScriptPane({ stored, templates }: { stored: string; templates: ScriptTemplate[] }) {
  const [t, words, language] = [useMessages(), useWords(), useLanguage()];
  const { isReady, script, setScript, isChanged, isStale } = useScriptDraft(stored);
  const mayReadLog = useMay('audit:read');
  const loaded = useDryRun(API.policy.load, isChanged ? { body: { script } } : undefined);
  const loadError = loaded.error ?? (loaded.reply?.errorMessage && translate(loaded.reply.errorMessage, language));
  const [trial, setTrial] = useState<Trial>();

  function replaceWith(text: string) {
    setScript(text);
    if (isChanged) toast(t('replaced'), { undo: () => Promise.resolve(setScript(script)) });
  }
  async function save(tried: Trial) {
    await api(API.policy.change, { body: editOf({ script: tried.replaces }, { script: tried.script }) });
    toast(t('saved'));
  }
  const tryAndSave = useAction(async () => {
    const tried = { ...(await api(API.policy.previewScript, { body: { script } })), script, replaces: stored };
    const needsAttention = tried.failure !== undefined || tried.turned.length > 0 || isStale;
    setTrial(needsAttention ? tried : undefined);
    if (!needsAttention) await save(tried);
  });
  const error = loadError ?? tryAndSave.error;

  if (!isReady) return <Loading />;
  return (
    <div className="script-pane">
      <div className="stack">
        {mayReadLog && <ScriptFailures />}
        <p className="muted">{t('scriptIntro')}</p>
        <Suspense fallback={<Loading />}>
          <CodeEditor label={t('source')} hint={t('placeholder')} value={script} onChange={setScript} />
        </Suspense>
        <div className="row">
          <Menu
            label={t('templates')}
            trigger={<Button icon={FileCode}>{t('templates')}</Button>}
            items={templates.map(({ id, source }) => ({
              label: packTitle(id, language),
              onAction: () => replaceWith(source),
            }))}
          />
          <EarlierVersions onChoose={replaceWith} />
          <div className="row script-save">
            {isChanged && <Badge tone="ask">{t('unsaved')}</Badge>}
            <Button isDisabled={!isChanged} onPress={() => replaceWith(stored)}>
              {t('revert')}
            </Button>
            <Button
              variant="primary"
              isDisabled={!isChanged}
              isPending={tryAndSave.isPending}
              onPress={() => tryAndSave.run()}
            >
              {words('save')}
            </Button>
          </div>
        </div>
        {error && <Notice tone="deny">{error}</Notice>}
        {!error && trial?.failure && trial.script === script && (
          <FailureNotice title={t('failedTrial')} failures={[trial.failure]} />
        )}
      </div>
      <Section title={t('tryUnsaved')} description={t('tryIntro')}>
        <Bench script={isChanged ? script : undefined} />
      </Section>
      {trial && !trial.failure && (
        <FormModal
          wide
          title={t('confirmSave')}
          submitLabel={words('save')}
          onSubmit={() => save(trial)}
          onClose={() => setTrial(undefined)}
        >
          {isStale && <Notice tone="ask">{t('stale')}</Notice>}
          <Turned {...trial} />
        </FormModal>
      )}
    </div>
  );
}
