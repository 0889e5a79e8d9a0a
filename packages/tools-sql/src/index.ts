export { openSqlDatabase, type SqlDatabase, type SqlDatabaseOptions, type SqlTable } from './database.js';
export type { SqlResult, SqlValue } from './rows.js';
export type { SqlDialect } from './tokens.js';
export { type SqlToolsOptions, sqlTools } from './tools.js';
