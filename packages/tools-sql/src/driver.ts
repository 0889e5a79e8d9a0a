import type { RowLimits, SqlResult } from './rows.js';
import type { Statement } from './statement.js';

export interface RunLimits extends RowLimits {
  readonly timeoutMs: number;
  /** Aborts at the timeout too. The statement must have been told to stop by the time that `run` rejects. */
  readonly signal: AbortSignal;
}

/** What differs between the two databases. */
export interface Driver {
  /** Runs one query, or writes in one transaction. */
  run(statements: readonly Statement[], limits: RunLimits): Promise<SqlResult>;
  /** Gives `name, type` for each table and view. */
  readonly tablesSql: string;
  /** Gives `name, type, definition` for each table and view whose name is in the JSON array `$1`. */
  readonly definitionsSql: string;
  close(): Promise<void>;
}
