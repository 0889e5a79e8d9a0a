import { tryParseJson } from '@x/agent-base/kit';

/** More different values than this in one reply is no answer. */
const MAX_CANDIDATES = 50;

/** The end of reasoning whose `<think>` the chat template wrote. Inside a JSON string, the tag is only text. */
const LONE_END = /(?:^|\n)[ \t]*<\/think>|<\/think>(?=\s*(?:\n|```|\{\s*["}]|\[\s*[{[\d]))/;

/** The text after the reasoning that some local servers leave in front of the answer. */
export function afterThinking(text: string): string {
  if (/^\s*<think>/.test(text)) return text.replace(/^.*?(<\/think>|$)/s, '');
  const end = text.includes('</think>') && parse(text).length === 0 ? LONE_END.exec(text) : null;
  return end ? text.slice(end.index + end[0].length) : text;
}

/** The different JSON values in a reply, which may have fences or prose around them. Never a part of a broken one. */
export function findJson(reply: string): unknown[] {
  const text = afterThinking(reply).trim();
  const whole = parse(text.replace(/^```\w*\s/, '').replace(/```$/, ''));
  if (whole.length > 0) return whole;

  const found = new Map<string, unknown>();
  // Also what only looks like JSON, with bare keys, single quotes or comments, so that its inside is skipped.
  const opening = /\{\s*(?:["'}/]|\w+\s*:)|\[\s*[-\d"[\]{/]/g;
  for (let match = opening.exec(text); match && found.size < MAX_CANDIDATES; match = opening.exec(text)) {
    opening.lastIndex = endOfValue(text, match.index);
    for (const value of parse(text.slice(match.index, opening.lastIndex))) found.set(JSON.stringify(value), value);
  }
  return [...found.values()];
}

function parse(text: string): unknown[] {
  const value = tryParseJson(text);
  return value === undefined ? [] : [value];
}

function endOfValue(text: string, start: number): number {
  let depth = 0;
  let inString = false;
  for (let at = start; at < text.length; at++) {
    const character = text[at];
    if (character === '"') inString = !inString;
    else if (inString) at += character === '\\' ? 1 : 0;
    else if (character === '{' || character === '[') depth++;
    else if ((character === '}' || character === ']') && --depth === 0) return at + 1;
  }
  return text.length;
}
