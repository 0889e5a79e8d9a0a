/** No name that a person mistypes is longer, and the comparison takes quadratic time. */
const MAX_LENGTH = 64;
const LEAST_LIKENESS = 0.5;

/** The known name that `name` is most likely a mistake for: a typo, another case, or a name that shares words. */
export function nearestName(name: string, known: Iterable<string>): string | undefined {
  if (name.length > MAX_LENGTH) return undefined;
  const ranked = [...known].map((candidate) => {
    const [letters, words] = [sharedLetters(name, candidate), sharedWords(name, candidate)];
    return { candidate, isAlike: letters > LEAST_LIKENESS || words >= LEAST_LIKENESS, score: letters + words / 2 };
  });
  return ranked.filter(({ isAlike }) => isAlike).sort((a, b) => b.score - a.score)[0]?.candidate;
}

function wordsOf(name: string): string[] {
  return name
    .replace(/([a-z\d])([A-Z])/g, '$1 $2')
    .toLowerCase()
    .split(/[\s_-]+/);
}

/** The share of the two names' words that both have, from 0 to 1. A plural counts as its singular. */
function sharedWords(a: string, b: string): number {
  const stemsOf = (name: string): string[] => wordsOf(name).map((word) => word.replace(/s$/, ''));
  const [left, right] = [stemsOf(a), stemsOf(b)];
  return (2 * left.filter((word) => right.includes(word)).length) / (left.length + right.length);
}

/** The share of the longer name's letters that the other has in the same order, from 0 to 1. */
function sharedLetters(a: string, b: string): number {
  const [left, right] = [wordsOf(a).join(''), wordsOf(b).join('')];
  let above: number[] = [];
  for (const letter of left) {
    const row: number[] = [];
    for (let at = 0; at < right.length; at++) {
      row[at] = letter === right[at] ? (above[at - 1] ?? 0) + 1 : Math.max(above[at] ?? 0, row[at - 1] ?? 0);
    }
    above = row;
  }
  return (above.at(-1) ?? 0) / Math.max(left.length, right.length);
}
