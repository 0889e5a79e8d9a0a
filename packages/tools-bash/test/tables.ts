import { readFileSync } from 'node:fs';

export function commandTable(name: 'hidden' | 'ordinary'): string[] {
  const lines = readFileSync(new URL(`${name}-commands.txt`, import.meta.url), 'utf8').split('\n');
  return lines.filter((line) => line && !line.startsWith('#')).map((line) => line.replaceAll('⏎', '\n'));
}
