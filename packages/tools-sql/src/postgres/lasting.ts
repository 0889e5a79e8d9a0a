import type { PoolClient } from 'pg';
import { refuse, type Statement } from '../statement.js';
import { calledNames, isMark } from '../tokens.js';

const SESSION_VERBS = new Set(['set', 'reset', 'discard', 'deallocate', 'listen', 'unlisten']);
const TRANSACTION_VERBS = new Set(['lock', 'declare', 'load']);
const SESSION_FUNCTIONS = /^pg_(try_)?advisory_(un)?lock(_shared|_all)?$/;
const TRANSACTION_FUNCTIONS =
  /^(set_config|setseed|pg_(try_)?advisory_xact_lock(_shared)?|pg_export_snapshot|dblink_connect(_u)?)$/;

/** Each write has a connection of its own, so whatever it sets or locks ends with the call. */
export function refuseShortLived(statements: readonly Statement[]): void {
  for (const [i, statement] of statements.entries()) {
    const forSession = sessionEffect(statement);
    if (forSession) {
      const advice = 'Use SET LOCAL or a transaction-level lock, in one list with the statements that need it.';
      refuse(`${forSession} is not allowed: its effect would end with this call. ${advice}`);
    }
    const forTransaction = i === statements.length - 1 && transactionEffect(statement);
    if (forTransaction) {
      refuse(`The effect of ${forTransaction} would end with this call. Put it in a list, before what needs it.`);
    }
  }
}

function isLocalSet({ verb, tokens }: Statement): boolean {
  return verb === 'set' && ['local', 'constraints', 'transaction'].some((word) => isMark(tokens[1], word));
}

function sessionEffect(statement: Statement): string | undefined {
  const { verb, tokens } = statement;
  if (SESSION_VERBS.has(verb) && !isLocalSet(statement)) return verb.toUpperCase();
  if (verb === 'declare' && tokens.some((token, i) => isMark(token, 'with') && isMark(tokens[i + 1], 'hold'))) {
    return 'WITH HOLD';
  }
  return verb === 'create' ? undefined : calledNames(tokens).find((name) => SESSION_FUNCTIONS.test(name));
}

function transactionEffect(statement: Statement): string | undefined {
  const { verb, tokens } = statement;
  if (TRANSACTION_VERBS.has(verb) || isLocalSet(statement)) return verb.toUpperCase();
  if (!['select', 'with', 'values', 'table'].includes(verb)) return;
  const isLock = (i: number): boolean => isMark(tokens[i - 1], 'for') || isMark(tokens[i - 1], 'key');
  const has = (words: string[], locking: boolean): boolean =>
    tokens.some((token, i) => token.kind === 'word' && words.includes(token.text) && isLock(i) === locking);
  // A statement that writes makes use of its own locks and settings.
  if (has(['insert', 'update', 'delete', 'merge', 'into'], false)) return;
  if (has(['update', 'share'], true)) return 'a row lock';
  return calledNames(tokens).find((name) => TRANSACTION_FUNCTIONS.test(name));
}

const TEMPORARY = `
  SELECT pg_catalog.pg_describe_object(classid, objid, 0) AS name FROM pg_catalog.pg_depend
  WHERE refclassid = 'pg_catalog.pg_namespace'::regclass AND refobjid = pg_catalog.pg_my_temp_schema() LIMIT 1`;

/** Call before the commit. A stored function's own scratch tables pass, since the statement does not ask for them. */
export async function refuseTemporary(client: PoolClient, statements: readonly Statement[]): Promise<void> {
  const asks = statements.filter(({ sql }) => /\b(temp|temporary|pg_temp)\b/i.test(sql));
  const dropsItself = ({ sql }: Statement): boolean => /\bon\s+commit\s+drop\b/i.test(sql);
  if (asks.every((one) => dropsItself(one) && (one !== statements.at(-1) || one.verb === 'do'))) return;
  const [found] = (await client.query<{ name: string }>(TEMPORARY)).rows;
  if (!found) return;
  const why = `The ${found.name} is temporary, and would be gone after this call.`;
  refuse(`Nothing was changed. ${why} Make it permanent, or drop it in the same list.`);
}
