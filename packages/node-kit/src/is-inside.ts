import { isAbsolute, relative, sep } from 'node:path';

/** Whether a path is a directory itself or lies below it, as written: links are not resolved. */
export function isInside(directory: string, path: string): boolean {
  const route = relative(directory, path);
  return !isAbsolute(route) && route.split(sep)[0] !== '..';
}
