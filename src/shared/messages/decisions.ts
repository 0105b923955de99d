/** Why a request was allowed, denied or asked about. */
export const DECISIONS = {
  noEffect: ['It has no effect that needs permission.', '它没有需要许可的操作。'],
} as const;
