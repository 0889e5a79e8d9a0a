/** What is worked out once about a text, however many secrets are then looked for. */
export interface Survey {
  readonly text: string;
  /** Whether the text may hold `part`. A no is certain. */
  mayHold(part: string): boolean;
  /** The positions at which the text stops for a cut, and those at which it goes on after one. */
  readonly beforeCuts: ReadonlySet<number>;
  readonly afterCuts: ReadonlySet<number>;
  /** The text without the line breaks inside base64, if it has any. */
  unwrapped(): Unwrapped | undefined;
}

interface Unwrapped extends Pick<Survey, 'text' | 'mayHold'> {
  /** Where one of its characters is in the original text. */
  positionOf(at: number): number;
}

/** The two sides of a marker such as `[… 90 bytes cut …]` or `[... from column 9]`. In JSON, a line break is escaped. */
const MARKER_START = /\[(?:…|\.{3})/g;
const MARKER_END = /…\]|\[\.{3} [^\]\n]{1,60}\]/g;
const WRAP = /(?:\r?\n|\\n)(?<=[A-Za-z\d+/]{60}(?:\r?\n|\\n))[ \t]{0,40}/g;
const GAPS = ['', ' ', '\n', '\\n'];
const NONE: ReadonlySet<number> = new Set();
const SLOTS = 2 ** 18;
/** With fewer secrets than this, or fewer characters for all of them together, a search for each is quicker than a sieve. */
const MIN_SECRETS = 4;
const MIN_WORK = 50_000;

export function surveyOf(text: string, secrets: number): Survey {
  const mayHold = filterOf(text, secrets);
  let joined: [Unwrapped | undefined] | undefined;
  const unwrapped = () => {
    joined ??= [unwrap(text, secrets)];
    return joined[0];
  };
  // Telemetry passes many short texts, and few of them have a marker.
  if (!text.includes('…') && !text.includes('[...'))
    return { text, mayHold, unwrapped, beforeCuts: NONE, afterCuts: NONE };
  const [beforeCuts, afterCuts] = [new Set<number>(), new Set<number>()];
  for (const { index } of text.matchAll(MARKER_START)) {
    for (const gap of GAPS) if (text.endsWith(gap, index)) beforeCuts.add(index - gap.length);
  }
  for (const { index, 0: marker } of text.matchAll(MARKER_END)) {
    const end = index + marker.length;
    for (const gap of GAPS) if (text.startsWith(gap, end)) afterCuts.add(end + gap.length);
  }
  return { text, mayHold, unwrapped, beforeCuts, afterCuts };
}

function unwrap(original: string, secrets: number): Unwrapped | undefined {
  // For each break: its position in the new text, and how many characters are gone up to there.
  const breaks: [at: number, gone: number][] = [];
  const text = original.replace(WRAP, (gap, index: number) => {
    const gone = breaks.at(-1)?.[1] ?? 0;
    breaks.push([index - gone, gone + gap.length]);
    return '';
  });
  if (breaks.length === 0) return undefined;
  function positionOf(at: number): number {
    let [low, high] = [0, breaks.length];
    while (low < high) {
      const middle = (low + high) >>> 1;
      if ((breaks[middle]?.[0] ?? 0) <= at) low = middle + 1;
      else high = middle;
    }
    return at + (breaks[low - 1]?.[1] ?? 0);
  }
  return { text, mayHold: filterOf(text, secrets), positionOf };
}

function filterOf(text: string, secrets: number): Survey['mayHold'] {
  return secrets < MIN_SECRETS || text.length * secrets < MIN_WORK ? () => true : sieveOf(text);
}

/** Notes the text's runs of three characters, so that it need not be searched for most secrets. */
function sieveOf(text: string): Survey['mayHold'] {
  const seen = new Uint8Array(SLOTS);
  for (let at = 0, slot = 0; at < text.length; at++) {
    slot = nextSlot(slot, text, at);
    seen[slot] = 1;
  }
  return (part) => {
    for (let at = 0, slot = 0; at < part.length; at++) {
      slot = nextSlot(slot, part, at);
      if (at >= 2 && !seen[slot]) return false;
    }
    return true;
  };
}

/** A slot holds six bits of each of the last three characters. */
function nextSlot(slot: number, text: string, at: number): number {
  return ((slot << 6) | (text.charCodeAt(at) & 63)) & (SLOTS - 1);
}
