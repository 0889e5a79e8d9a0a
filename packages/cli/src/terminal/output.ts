/** Where text goes: any writable stream will do. */
export interface CliOutput {
  write(text: string): unknown;
  readonly isTTY?: boolean;
  readonly columns?: number;
}

export type Style = 'bold' | 'dim' | 'italic' | 'underline' | 'red' | 'green' | 'yellow' | 'cyan' | 'magenta';
export type Paint = (style: Style, text: string) => string;

/** Whether the cursor can be moved. */
export function isScreen(output: CliOutput): boolean {
  return output.isTTY === true && process.env.TERM !== 'dumb';
}

export function hasColour(output: CliOutput): boolean {
  return isScreen(output) && !process.env.NO_COLOR;
}

export function painter(output: CliOutput): Paint {
  const { styleText } = process.getBuiltinModule('node:util');
  return hasColour(output) ? (style, text) => styleText(style, text, { validateStream: false }) : (_, text) => text;
}

/** A log has no width, but a tool's result should still not fill it. */
export function columnsIn(output: CliOutput): number {
  return output.isTTY ? Math.max(20, output.columns || 80) : 160;
}
