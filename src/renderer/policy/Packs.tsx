import { ChevronDown, ChevronRight, X } from 'lucide-react';
import { useState } from 'react';
import { API } from '../../shared/api/index.ts';
import { packTitle } from '../../shared/messages/explanation.ts';
import { translate } from '../../shared/messages/index.ts';
import type { PackId, PackInfo, Policy } from '../../shared/policy.ts';
import { visible } from '../../shared/visible.ts';
import { api } from '../gate/connection.ts';
import { inTurn } from '../gate/queries.ts';
import {
  attempt,
  Badge,
  Button,
  IconButton,
  Switch,
  TextField,
  toast,
  useAction,
  useLanguage,
  useWords,
} from '../ui/index.ts';
import { useMessages } from './messages.ts';

const PLACEHOLDERS = { commands: 'just lint', folders: '~/work/cache', hosts: 'docs.example.com' };

/** Applies changes in order, each to the stored policy, so that two quick ones do not undo each other. */
const changePolicy = (change: (policy: Policy) => Partial<Policy>) =>
  inTurn('policy', async () => api(API.policy.change, { body: change(await api(API.policy.get)) }));

const withOrWithout = <Item,>(items: Item[], item: Item, isWanted: boolean) => [
  ...items.filter((each) => each !== item),
  ...(isWanted ? [item] : []),
];

const setExtra = (id: PackId, entry: string, isWanted: boolean) =>
  changePolicy(({ extras }) => ({ extras: { ...extras, [id]: withOrWithout(extras[id] ?? [], entry, isWanted) } }));

function Entries({ pack: { id, entries, takes }, extras }: { pack: PackInfo; extras: string[] }) {
  const [t, words] = [useMessages(), useWords()];
  const [text, setText] = useState('');
  const add = useAction(() => setExtra(id, text.trim(), true).then(() => setText('')));
  async function remove(entry: string) {
    await setExtra(id, entry, false);
    toast(t('removed', { entry }), { undo: () => setExtra(id, entry, true) });
  }
  return (
    <div className="pack-entries stack">
      {entries.length > 0 && (
        <ul aria-label={t('builtIn')} tabIndex={0}>
          {entries.map((entry) => (
            <li key={entry} className="mono">
              {entry}
            </li>
          ))}
        </ul>
      )}
      {extras.length > 0 && (
        <ul className="own" aria-label={t('added', { count: extras.length })}>
          {extras.map((entry) => (
            <li key={entry} className="mono">
              {visible(entry)}
              <IconButton icon={X} label={t('remove', { entry })} onPress={() => attempt(() => remove(entry))} />
            </li>
          ))}
        </ul>
      )}
      <form
        onSubmit={(event) => {
          event.preventDefault();
          if (text.trim()) add.run();
        }}
      >
        <TextField
          label={t(`add.${takes}`)}
          hideLabel
          placeholder={`${t(`add.${takes}`)}: ${PLACEHOLDERS[takes]}`}
          mono
          error={add.error}
          value={text}
          onChange={setText}
        />
        <Button type="submit" isDisabled={!text.trim()}>
          {words('add')}
        </Button>
      </form>
    </div>
  );
}

function Pack({ pack, policy }: { pack: PackInfo; policy: Policy }) {
  const t = useMessages();
  const language = useLanguage();
  const [isOpen, setIsOpen] = useState(false);
  const [title, extras] = [packTitle(pack.id, language), policy.extras[pack.id] ?? []];
  const turn = (isOn: boolean) =>
    attempt(() => changePolicy(({ packs }) => ({ packs: withOrWithout(packs, pack.id, isOn) })));
  return (
    <li>
      <Switch aria-label={title} isSelected={policy.packs.includes(pack.id)} onChange={turn} />
      <div className="grow">
        <div className="title">{title}</div>
        <div className="ui-hint">{translate({ id: `pack.${pack.id}.description` }, language)}</div>
      </div>
      {extras.length > 0 && <Badge tone="accent">{t('added', { count: extras.length })}</Badge>}
      <Button
        variant="quiet"
        icon={isOpen ? ChevronDown : ChevronRight}
        aria-label={t('contentsOf', { pack: title })}
        aria-expanded={isOpen}
        onPress={() => setIsOpen(!isOpen)}
      >
        {t('contents')}
      </Button>
      {isOpen && <Entries pack={pack} extras={extras} />}
    </li>
  );
}

export function Packs({ packs, policy }: { packs: PackInfo[]; policy: Policy }) {
  return (
    <>
      <p className="muted">{useMessages()('packsIntro')}</p>
      <ul className="ui-list pack-list">
        {packs.map((pack) => (
          <Pack key={pack.id} pack={pack} policy={policy} />
        ))}
      </ul>
    </>
  );
}
