/** The options of the command line. */
export interface Flags {
  readonly model?: string;
  readonly baseUrl?: string;
  readonly header?: readonly string[];
  readonly json?: boolean;
  readonly allow?: readonly string[];
  readonly sandbox?: boolean;
  readonly newSession?: boolean;
  readonly listSessions?: boolean;
  readonly loadSession?: string;
  readonly resetSession?: boolean;
  readonly sessionInfo?: boolean;
  readonly sessionHelp?: boolean;
  readonly resume?: boolean;
}

export const EXIT = { done: 0, failed: 1, usage: 2, paused: 3, limit: 4, cancelled: 130 } as const;
