import { AgentError } from '@x/agent-base';
import { type AnyNode, type Element, isTag } from 'domhandler';

const MAX_SPAN = 100;
const MAX_CELLS = 1_000_000;
/** A longer text that spans rows is given once, not in each of them. */
const MAX_REPEATED = 100;

/** A Markdown table, or nothing for one that only lays out the page. */
export function toTable(
  table: Element,
  textOf: (cell: Element) => string,
  isSeen: (element: Element) => boolean,
): string | undefined {
  if (table.attribs.role === 'presentation' || table.children.some(holdsLayout)) return;
  const within = (parent: Element, ...names: string[]): Element[] =>
    parent.children.filter(isTag).filter((child) => names.includes(child.name) && isSeen(child));
  const grid: string[][] = [];
  let [width, size] = [0, 0];
  for (const group of within(table, 'thead', 'tbody', 'tfoot')) {
    const rows = within(group, 'tr').map((row) => ({ row, line: [] as string[] }));
    for (const [index, { row, line }] of rows.entries()) {
      let column = 0;
      for (const cell of within(row, 'th', 'td')) {
        while (line[column] !== undefined) column++;
        const text = textOf(cell).replaceAll('|', '\\|');
        const across = Math.min(span(cell.attribs.colspan), MAX_SPAN);
        for (const { line: covered } of rows.slice(index, index + span(cell.attribs.rowspan))) {
          covered[column] = covered === line || text.length <= MAX_REPEATED ? text : '';
          for (let offset = 1; offset < across; offset++) covered[column + offset] = '';
          size += across + (covered === line ? 0 : column);
        }
        if (size > MAX_CELLS) throw new AgentError('too_large', `A table has over ${MAX_CELLS} cells. Use selectors.`);
      }
      width = Math.max(width, line.length);
      if (line.length > 0) grid.push(line);
    }
  }
  const [head = [], ...body] = grid;
  const lines = [Array.from({ length: width }, (_, column) => head[column]), Array(width).fill('---'), ...body];
  const caption = within(table, 'caption').map(textOf).join(' ');
  return width === 0 ? caption : `${caption}\n\n${lines.map((cells) => `| ${cells.join(' | ')} |`).join('\n')}`;
}

function span(attribute: string | undefined): number {
  return Math.max(1, Number.parseInt(attribute ?? '', 10) || 1);
}

function holdsLayout(node: AnyNode): boolean {
  return isTag(node) && (/^(table|pre|h[12])$/.test(node.name) || node.children.some(holdsLayout));
}
