import type { ImportEntry } from '../../../shared/rule-import.ts';
import type { RuleInput } from '../../../shared/rule.ts';
import type { Field, JsonDocument } from './document.ts';

/** One entry of a file: the rule that it becomes, or the note on why it becomes none. */
export interface Reading extends Pick<
  ImportEntry,
  'file' | 'line' | 'source' | 'restricts' | 'rule' | 'note' | 'detail'
> {
  /** On a deny or an ask that is not carried over whole: whether a later allow would let through what it forbade. */
  forbids?: (allow: RuleInput) => boolean;
}

export const settingReading = (document: JsonDocument, { name, value }: Field): Reading => ({
  line: document.lineOf(value),
  source: name,
  restricts: false,
  note: 'setting',
});
