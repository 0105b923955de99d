import { FileCode } from 'lucide-react';
import { lazy, Suspense, useEffect } from 'react';
import { create } from 'zustand';
import { API } from '../../shared/api/index.ts';
import { packTitle } from '../../shared/messages/explanation.ts';
import { translate } from '../../shared/messages/index.ts';
import type { ScriptTemplate } from '../../shared/policy.ts';
import { api, useConnection } from '../gate/connection.ts';
import { Bench } from '../try-it/Bench.tsx';
import { useDryRun } from '../gate/queries.ts';
import { attempt, Badge, Button, Loading, Menu, Notice, Section, toast, useLanguage, useWords } from '../ui/index.ts';
import { useMessages } from './messages.ts';

const CodeEditor = lazy(() => import('./CodeEditor.tsx'));

/** Unsaved scripts by company, kept when the person leaves the screen. */
const useDrafts = create<Partial<Record<string, string>>>(() => ({}));

export function ScriptPane({ stored, templates }: { stored: string; templates: ScriptTemplate[] }) {
  const [t, words, language] = [useMessages(), useWords(), useLanguage()];
  const company = useConnection(({ companyId }) => companyId ?? '');
  const script = useDrafts((drafts) => drafts[company]) ?? stored;
  const setScript = (text: string | undefined) => useDrafts.setState({ [company]: text });
  const isChanged = script !== stored;
  const loaded = useDryRun(API.policy.load, isChanged ? { body: { script } } : undefined);
  const error = loaded.error ?? (loaded.reply?.errorMessage && translate(loaded.reply.errorMessage, language));

  // Drop the draft once it is stored, so that it cannot hide a later change from elsewhere.
  useEffect(() => {
    if (!isChanged) useDrafts.setState({ [company]: undefined });
  }, [isChanged, company]);

  function replaceWith(text: string) {
    setScript(text);
    if (isChanged) toast(t('replaced'), { undo: () => Promise.resolve(setScript(script)) });
  }
  const save = () => attempt(() => api(API.policy.change, { body: { script } }).then(() => toast(t('saved'))));

  return (
    <div className="script-pane">
      <div className="stack">
        <p className="muted">{t('scriptIntro')}</p>
        <Suspense fallback={<Loading />}>
          <CodeEditor label={t('source')} hint={t('placeholder')} value={script} onChange={setScript} />
        </Suspense>
        {error && <Notice tone="deny">{error}</Notice>}
        <div className="row">
          <Menu
            label={t('templates')}
            trigger={<Button icon={FileCode}>{t('templates')}</Button>}
            items={templates.map(({ id, source }) => ({
              label: packTitle(id, language),
              onAction: () => replaceWith(source),
            }))}
          />
          <span className="grow" />
          {isChanged && <Badge tone="ask">{t('unsaved')}</Badge>}
          <Button isDisabled={!isChanged} onPress={() => replaceWith(stored)}>
            {t('revert')}
          </Button>
          <Button variant="primary" isDisabled={!isChanged} onPress={save}>
            {words('save')}
          </Button>
        </div>
      </div>
      <Section title={t('tryUnsaved')} description={t('tryIntro')}>
        <Bench script={isChanged ? script : undefined} />
      </Section>
    </div>
  );
}
