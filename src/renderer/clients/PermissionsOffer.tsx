import { API } from '../../shared/api/index.ts';
import { translate } from '../../shared/messages/index.ts';
import { newRulesOf, type ClientPermissions } from '../../shared/rule-import.ts';
import { visible } from '../../shared/visible.ts';
import { api } from '../gate/connection.ts';
import { useEditorMessages } from '../rules/editor-messages.ts';
import { ImportPreview } from '../rules/ImportEntries.tsx';
import { FormModal, Notice, toast, useLanguage } from '../ui/index.ts';
import { useMessages } from './messages.ts';

export const isWorthOffering = ({ plan, fault }: ClientPermissions) =>
  fault !== undefined || (plan !== undefined && newRulesOf(plan).length > 0);

/** Imports exactly the rules that it shows, even if the files have changed since. */
export function PermissionsOffer(props: { name: string; permissions: ClientPermissions; onClose: () => void }) {
  const [t, editor, language] = [useMessages(), useEditorMessages(), useLanguage()];
  const { plan, fault } = props.permissions;
  const rules = plan ? newRulesOf(plan) : [];
  async function save() {
    const done = await api(API.rules.import, { body: { text: JSON.stringify({ rules }) } });
    toast(editor('imported', { count: newRulesOf(done).length }));
  }
  return (
    <FormModal
      wide
      title={t('importNamed', { name: props.name })}
      submitLabel={rules.length > 0 ? editor('importCount', { count: rules.length }) : editor('importTitle')}
      canSubmit={rules.length > 0}
      onSubmit={save}
      onClose={props.onClose}
    >
      <p className="muted">{t('importBody', { name: props.name })}</p>
      {fault && <Notice tone="deny">{visible(translate(fault, language))}</Notice>}
      {plan && <ImportPreview plan={plan} />}
      {!plan && !fault && <Notice>{t('noPermissions')}</Notice>}
    </FormModal>
  );
}
