import { isRecord } from '../json.js';

/**
 * Whether `value` is exactly the data in `json`, in any order of keys. Anything that JSON would change, such as a
 * date, differs. With `orMore`, objects in `value` may have further keys.
 */
export function sameJson(json: unknown, value: unknown, orMore = false): boolean {
  if (json === value || typeof json !== 'object' || json === null) return json === value;
  if (Array.isArray(json)) {
    return (
      Array.isArray(value) &&
      value.length === json.length &&
      json.every((item, index) => sameJson(item, value[index], orMore))
    );
  }
  if (!isRecord(value) || Object.getPrototypeOf(value) !== Object.prototype) return false;
  const keys = Object.keys(json) as (keyof typeof json)[];
  if (!orMore && Object.keys(value).length !== keys.length) return false;
  return keys.every((key) => Object.hasOwn(value, key) && sameJson(json[key], value[key], orMore));
}
