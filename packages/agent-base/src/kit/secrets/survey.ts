/** What is worked out once about a text, however many secrets are then looked for. */
export interface Survey {
  readonly text: string;
  /** Whether the text may hold `part`. A no is certain. */
  mayHold(part: string): boolean;
  /** The positions at which the text stops for a cut, and those at which it goes on after one. */
  readonly beforeCuts: ReadonlySet<number>;
  readonly afterCuts: ReadonlySet<number>;
}

/** The two sides of a marker such as `[… 90 bytes cut …]` or `[... from column 9]`. In JSON, a line break is escaped. */
const MARKER_START = /\[(?:…|\.{3})/g;
const MARKER_END = /…\]|\[\.{3} [^\]\n]{1,60}\]/g;
const GAPS = ['', ' ', '\n', '\\n'];
const NONE: ReadonlySet<number> = new Set();
const SLOTS = 2 ** 18;
/** With fewer secrets than this, or fewer characters for all of them together, a search for each is quicker than a sieve. */
const MIN_SECRETS = 4;
const MIN_WORK = 50_000;

export function surveyOf(text: string, secrets: number): Survey {
  const mayHold = secrets < MIN_SECRETS || text.length * secrets < MIN_WORK ? () => true : sieveOf(text);
  // Telemetry passes many short texts, and few of them have a marker.
  if (!text.includes('…') && !text.includes('[...')) return { text, mayHold, beforeCuts: NONE, afterCuts: NONE };
  const [beforeCuts, afterCuts] = [new Set<number>(), new Set<number>()];
  for (const { index } of text.matchAll(MARKER_START)) {
    for (const gap of GAPS) if (text.endsWith(gap, index)) beforeCuts.add(index - gap.length);
  }
  for (const { index, 0: marker } of text.matchAll(MARKER_END)) {
    const end = index + marker.length;
    for (const gap of GAPS) if (text.startsWith(gap, end)) afterCuts.add(end + gap.length);
  }
  return { text, mayHold, beforeCuts, afterCuts };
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
