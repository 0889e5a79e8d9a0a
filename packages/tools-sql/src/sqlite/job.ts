import type { RowLimits, SqlValue } from '../rows.js';

/** One checked statement. */
export interface Step {
  readonly sql: string;
  readonly params: readonly SqlValue[];
  /** The first keyword, in lower case. */
  readonly verb: string;
  /** The table that `DROP TABLE` names. */
  readonly drops?: string;
  /** The table in which `REPLACE` or `OR REPLACE` may delete rows. */
  readonly replacesIn?: string;
  /** The table of an `INSERT` or `UPDATE` that leaves conflicts to the table's own `ON CONFLICT`. */
  readonly writesTo?: string;
}

/** What the child process runs on one connection. */
export interface Job extends RowLimits {
  /** A `file:` URL. */
  readonly url: string;
  readonly steps: readonly Step[];
  readonly writes: boolean;
}

/** Thrown in the child process for a write that is rolled back because it would do harm or would not last. */
export function rollBack(why: string): never {
  throw Object.assign(new Error(`Nothing was changed. ${why}`), { code: 'statement_refused' });
}
