/** Input past one of these is refused. Each is well above real use. */
export const LIMITS = {
  bodyBytes: 8 * 1024 * 1024,
  bodyDepth: 100,
  resourceLength: 200_000,
  /** A client's own id for a session or a call. */
  idLength: 1000,
  pathLength: 4096,
  noteLength: 2000,
  scriptLength: 100_000,
  shellDepth: 24,
  effectsPerRequest: 2000,
  waitingPerAgent: 20,
  /** The longest that a question can be set to wait. Hooks and their clients wait longer. */
  timeoutSeconds: 300,
  /** The same while the person is away. */
  awayHours: 12,
} as const;
