import type { JSONPath } from 'jsonc-parser';
import type { OffSwitch } from '../client.ts';
import { replaceAt, valueAt } from './json-text.ts';
import { editSettingsFile, readSettingsFile } from './settings-file.ts';

/** `turnedOn` is given a setting's value, and returns the one that lets the hook run if that differs. */
export function jsonSwitch(file: string, path: JSONPath, turnedOn: (value: unknown) => unknown): OffSwitch[] {
  const wanted = turnedOn(readSettingsFile(file, (text) => valueAt(text, path)));
  if (wanted === undefined) return [];
  return [{ file, turnOn: () => editSettingsFile(file, (text) => replaceAt(text, path, wanted)) }];
}
