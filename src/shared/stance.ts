import { z } from 'zod';

/** How much of a hooked agent's work Assent decides: all of it, only what is dangerous, or nothing. */
export const Stance = z.enum(['guard', 'dangerous', 'watch']);
export type Stance = z.infer<typeof Stance>;
