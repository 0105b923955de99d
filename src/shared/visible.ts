/** Control, invisible and direction-changing characters, and spaces that are not the plain one. */
export const HIDDEN_CHARACTER = /(?![\n\t ])[\p{Cc}\p{Cf}\p{Z}\p{Default_Ignorable_Code_Point}\u2800]/gu;

const codeOf = (character: string) =>
  `U+${(character.codePointAt(0) ?? 0).toString(16).toUpperCase().padStart(4, '0')}`;

/** Spells out the characters that would hide or reorder part of an agent's text. */
export const visible = (text: string) => text.replace(HIDDEN_CHARACTER, (character) => `⟨${codeOf(character)}⟩`);

export const clipped = (text: string, length: number) => (text.length > length ? `${text.slice(0, length)}…` : text);
