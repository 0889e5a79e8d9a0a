import { AgentError, defineTool, type Tool, type ToolResult, toolResult } from '@x/agent-base';
import { checkOptions } from '@x/agent-base/kit';
import { z } from 'zod';
import { OPTIONS, openSqlDatabase, type SqlDatabase, type SqlDatabaseOptions, type SqlTable } from './database.js';
import type { SqlResult } from './rows.js';

/** Options of `sqlTools`. */
export interface SqlToolsOptions extends Omit<SqlDatabaseOptions, 'database'> {
  /** The path of an SQLite file, a `postgres://` URL, or an open database, which keeps its own options. */
  readonly database: string | SqlDatabase;
  /** Whether `sql_execute` asks first. Default true. */
  readonly needsApproval?: boolean;
}

/** `sql_schema` and `sql_query`, which only read, and with `allowWrites` also `sql_execute`. */
export function sqlTools(options: SqlToolsOptions): Tool[] {
  checkOptions('sqlTools()', options, OPTIONS);
  const given = options?.database;
  const database = typeof given === 'object' ? given : openSqlDatabase({ ...options, database: given });
  const dialect = database.dialect === 'sqlite' ? 'SQLite' : 'PostgreSQL';
  const input = z.strictObject({
    sql: z.string().describe(`One ${dialect} statement.`),
    params: z
      .array(z.union([z.string(), z.number(), z.boolean(), z.null()]))
      .optional()
      .describe('Values for $1, $2 and so on. Pass an integer of over 15 digits as a string.'),
  });
  // The database has a timeout of its own, which also stops the statement.
  const reads = { annotations: { readOnly: true }, timeoutMs: Infinity };

  const schema = defineTool({
    ...reads,
    name: 'sql_schema',
    description: `Show the tables and views of the ${dialect} database, with their columns and keys. Use it before you query.`,
    input: z.strictObject({ tables: z.array(z.string()).max(1000).optional().describe('Default: all of them.') }),
    execute: async ({ tables }, { signal }) => showSchema(dialect, await database.schema(tables, { signal })),
  });
  const query = defineTool({
    ...reads,
    name: 'sql_query',
    description:
      `Run one read-only ${dialect} statement. A large result is truncated, so count and filter in SQL. ` +
      'Very large integers come as strings, and bytes as hex.',
    input,
    execute: async ({ sql, params }, { signal }) =>
      showRows('sql_query', await database.query(sql, params, { signal })),
  });
  if (!database.allowWrites) return [schema, query];

  const rebuild =
    database.dialect === 'sqlite'
      ? ' To rebuild a table, give its CREATE, INSERT, DROP and RENAME as one list, with no PRAGMA or BEGIN.'
      : '';
  const execute = defineTool({
    name: 'sql_execute',
    description:
      `Run one ${dialect} statement that changes data or tables, or a list of them in one transaction. ` +
      `It is committed at once, and no setting, lock or temporary table outlasts the call. To read, use sql_query.${rebuild}`,
    input: input.extend({
      sql: z.union([z.string(), z.array(z.string())]).describe('One statement, or a list, which takes no params.'),
    }),
    annotations: { destructive: true },
    needsApproval: options.needsApproval ?? true,
    approvalScope: ({ sql }) => (typeof sql === 'string' ? sql : JSON.stringify(sql)),
    serial: true,
    timeoutMs: Infinity,
    async execute({ sql, params }, { signal }) {
      try {
        return showRows('sql_execute', await database.execute(sql, params, { signal }));
      } catch (error) {
        if (!(error instanceof AgentError && ['timeout', 'sql_interrupted'].includes(error.code))) throw error;
        const advice = 'It may or may not have been committed: check before you try it again.';
        return toolResult(`${error.message} ${advice}`, { status: 'unknown' });
      }
    },
  });
  return [schema, query, execute];
}

/** Not through `toolResponse`, which would replace a value that looks like base64. */
function showRows(tool: string, result: SqlResult): ToolResult {
  const { columns, rows, truncated, changes, notes = [] } = result;
  const table = columns.length > 0 && { row_count: rows.length, truncated, columns, rows };
  const advice = tool === 'sql_query' ? 'Aggregate, filter, or page with LIMIT and OFFSET.' : 'Do not run it again.';
  const cut = truncated ? [`This is only the start of the result. ${advice}`] : [];
  const note = [...cut, ...notes].join(' ') || undefined;
  return toolResult(JSON.stringify({ tool, success: true, changes, ...table, note }), { value: result });
}

function showSchema(dialect: string, tables: readonly SqlTable[]): ToolResult {
  const lines = [`sql_schema: ${tables.length} tables and views (${dialect}).`];
  for (const { type, definition } of tables) {
    if (definition) lines.push(definition.startsWith('CREATE ') ? `${definition};` : `${type} ${definition};`);
  }
  const rest = tables.filter(({ definition }) => !definition).map(({ name }) => name);
  if (rest.length > 0) lines.push(`Not shown for lack of room; ask for them by name: ${rest.join(', ')}`);
  return toolResult(lines.join('\n'), { value: tables });
}
