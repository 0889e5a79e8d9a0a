import { AgentError } from '@x/agent-base';

const PERCENT =
  '% can mean a percentage or modulo. For a percentage, divide by 100; for modulo, write a mod b or mod(a, b)';
const COMMA =
  'Write numbers without thousands separators or decimal commas, and put a space after each comma between values';

/** `1,234`, `1.234,56` outside a longer run of commas, and digits after a comma that begin with a zero. */
const ONE_NUMBER =
  /(?<![\w.])[1-9]\d{0,2}\s*,\d{3}(?!\d)|(?<![\w.,])[1-9]\d{0,2}\.\d{3},\d\d(?![\d.]|,\S)|\d\s*,\s*0\d/g;
/** `2024-03-15`, `15/03/2024` and `3/15/2024`, which would be subtracted or divided. */
const DATE = /(?<![\w.])(?:(?:19|20)\d\d([-/])[01]\d\1[0-3]\d|[0-3]?\d([-/])[0-3]?\d\2(?:19|20)\d\d)(?![\d.])/;
/** Nobody rounds a whole number to some places, so `round(2,5)` may well mean 2.5. */
const ROUNDED = /(?<=\bround\s*\(\s*-?)\d+\s*,[1-9]\d*(?=\s*\))/i;
/** These take two arguments, so a lone comma must part them. */
const PAIR = /\b(pow|mod|atan2)\(\s*-?[\d.]+,[\d.]+\s*\)/gi;

/** Throws an error that quotes what was found. */
export function cannotRead(found: string, advice: string): never {
  throw new AgentError('invalid_input', `Cannot read ${JSON.stringify(found.slice(0, 20))}. ${advice}.`);
}

/** Refuses a percent sign, a date, and a comma that may be part of a number. */
export function refuseAmbiguous(source: string): void {
  // `15%200` is 15 or 30, and spaces do not say which.
  const percent = source.indexOf('%');
  if (percent >= 0) cannotRead(source.slice(Math.max(0, percent - 10), percent + 10), PERCENT);
  const [date] = DATE.exec(source) ?? [];
  if (date) cannotRead(date, 'There are no dates. If these are numbers, put spaces around the operators');
  const [number] = source.replace(PAIR, '$1()').match(ONE_NUMBER) ?? ROUNDED.exec(source) ?? [];
  if (number) cannotRead(number, COMMA);
  refuseMixedCommas(source);
}

/** In `sum(1,5, 2,5)` the spaced comma parts the values, so the others are likely decimal commas. */
function refuseMixedCommas(source: string): void {
  const lists: { tight?: string; spaced?: boolean }[] = [{}];
  for (const { 0: mark, index } of source.matchAll(/[()[\]]|,\s|(?<![\d.])\d+,\d/g)) {
    const list = lists.at(-1) ?? {};
    if ('(['.includes(mark)) lists.push({});
    else if (')]'.includes(mark)) lists.pop();
    else if (mark.startsWith(',')) list.spaced = true;
    else list.tight = source.slice(index, index + mark.length + 2);
    if (list.tight && list.spaced) cannotRead(list.tight, COMMA);
  }
}
