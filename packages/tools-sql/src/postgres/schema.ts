const NAME_AND_TYPE = `c.oid::regclass::text,
  CASE c.relkind WHEN 'v' THEN 'view' WHEN 'm' THEN 'materialized view' ELSE 'table' END`;

const TABLES = `
  FROM pg_class c JOIN pg_namespace n ON n.oid = c.relnamespace
  WHERE c.relkind IN ('r', 'p', 'v', 'm', 'f') AND NOT c.relispartition
    AND n.nspname !~ '^pg_' AND n.nspname <> 'information_schema'
    AND has_schema_privilege(n.oid, 'USAGE') AND has_any_column_privilege(c.oid, 'SELECT')`;

const COLUMNS = `
  SELECT string_agg(concat_ws(' ',
    quote_ident(a.attname), format_type(a.atttypid, a.atttypmod),
    (SELECT '(' || string_agg(quote_literal(enumlabel), ' | ' ORDER BY enumsortorder) || ')'
      FROM pg_enum WHERE enumtypid = a.atttypid),
    CASE WHEN a.attnotnull THEN 'NOT NULL' END,
    CASE WHEN a.attidentity <> '' THEN 'IDENTITY' END,
    CASE WHEN a.attgenerated = '' THEN 'DEFAULT ' ELSE 'GENERATED ' END || pg_get_expr(d.adbin, d.adrelid),
    '/* ' || col_description(c.oid, a.attnum) || ' */'
  ), ', ' ORDER BY a.attnum)
  FROM pg_attribute a LEFT JOIN pg_attrdef d ON d.adrelid = a.attrelid AND d.adnum = a.attnum
  WHERE a.attrelid = c.oid AND a.attnum > 0 AND NOT a.attisdropped`;

const CONSTRAINTS = `
  SELECT string_agg(pg_get_constraintdef(oid), ', ' ORDER BY contype DESC, conname)
  FROM pg_constraint WHERE conrelid = c.oid AND contype IN ('p', 'u', 'f', 'c')`;

export const tablesSql = `SELECT ${NAME_AND_TYPE} ${TABLES} ORDER BY 1`;

export const definitionsSql = `
  SELECT ${NAME_AND_TYPE},
    c.oid::regclass::text || ' (' || concat_ws(', ', (${COLUMNS}), (${CONSTRAINTS})) || ')'
      || coalesce(' /* ' || obj_description(c.oid, 'pg_class') || ' */', '')
  ${TABLES} AND c.oid::regclass::text IN (SELECT json_array_elements_text($1::json)) ORDER BY 1`;
