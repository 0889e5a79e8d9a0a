import type { Json, JsonObject } from '../../json.js';
import { isSecretName } from './names.js';

/** A field of a JSON object, or an item of a list. */
export interface JsonField {
  readonly key: string | number;
  readonly value: Json;
  /** Whether its name, its column or its neighbour says that it holds a secret. */
  readonly isSecret: boolean;
  /** Set inside a table's `rows`. Pass it on with `value`. */
  readonly columns: readonly Json[] | undefined;
}

/** The fields of one object or list, for code that copies JSON without its secrets. */
export function* jsonFields(given: JsonObject | readonly Json[], columns?: readonly Json[]): Generator<JsonField> {
  if (Array.isArray(given)) {
    for (const [key, value] of given.entries()) {
      const isSecret = columns ? !Array.isArray(value) && namesSecret(columns[key]) : followsSecretName(given, key);
      yield { key, value, isSecret, columns };
    }
    return;
  }
  const fields = Object.entries(given) as [string, Json][];
  const { columns: header } = given as JsonObject;
  // As in `{ name: 'Authorization', value }`.
  const isPair = fields.some(([key, value]) => /^(?:name|key)$/i.test(key) && namesSecret(value));
  for (const [key, value] of fields) {
    const isSecret = isSecretName(key) || (isPair && /^value$/i.test(key));
    yield { key, value, isSecret, columns: key === 'rows' && Array.isArray(header) ? header : undefined };
  }
}

function namesSecret(value: Json | undefined): value is string {
  return typeof value === 'string' && /^[\w.-]{1,80}$/.test(value) && isSecretName(value);
}

/** As in `['login', '--password', value]` and `['Authorization', value]`. */
function followsSecretName(items: readonly Json[], index: number): boolean {
  const before = items[index - 1];
  return namesSecret(before) && (items.length === 2 || before.startsWith('-'));
}
