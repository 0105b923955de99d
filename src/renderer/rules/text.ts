import { clipped, visible } from '../../shared/visible.ts';

const SHORT_LENGTH = 200;

/** An agent's text, cut to what fits in a row or a sentence. */
export const shortened = (text: string) => visible(clipped(text, SHORT_LENGTH)).replaceAll('\n', '⏎');
