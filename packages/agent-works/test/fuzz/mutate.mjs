const MARKS = [
  ...' \t\n\r\0"\'`\\/$#*-_:;,.=&|<>()[]{}%@!?~^+0a\ufeff\u2028\ud83d',
  ...['\r\n', '${', '$(', '/*', '--', '---\n', '```', '{{', '<!--', '<a>', '__proto__', 'constructor', '1e999', '😀'],
];
const VALUES = ['null', 'true', '0', '-1', '1.5', '1e99', '4294967294', '""', '"x"', '[]', '{}', '[null]', '[[]]'];
const JSON_VALUE = /(?<=": ?)(?=("(?:[^"\\\n]|\\.)*"|[\w.]+|\{[^{}]*\}|\[[^[\]]*\]))/g;

/** A valid input after a few accidents. */
export function mutated(text, random) {
  const { below, pick } = random;
  const splice = (at, length, added) => text.slice(0, at) + added + text.slice(at + length);
  const changes = [
    (at) => splice(at, below(2), pick(MARKS)),
    (at) => splice(at, 1 + below(12), ''),
    (at) => splice(below(text.length), 0, text.slice(at, at + below(60))),
    (at) => text.slice(0, at),
    () => random.shuffle(text.split('\n')).join('\n'),
  ];
  // Still JSON, but of the wrong shape.
  const retype = () => {
    const value = pick([...text.matchAll(JSON_VALUE)]);
    return value ? splice(value.index, value[1].length, pick(VALUES)) : pick(changes)(below(text.length));
  };
  for (let left = 1 + below(3); left > 0; left--) {
    text = random.chance(0.5) ? retype() : pick(changes)(below(text.length + 1));
  }
  return text;
}

/** A valid input with one short piece repeated to `size`, which is what makes a quadratic scan show. */
export function swollen(text, random, size) {
  const at = random.chance(0.1) ? 0 : random.below(text.length + 1);
  const piece = random.pick([
    ' ',
    random.pick(MARKS),
    random.pick(MARKS) + random.pick(MARKS),
    text.slice(at, at + 1 + random.below(8)) || ' ',
    `${random.pick(text.split('\n'))}\n`,
  ]);
  const end = random.pick([text.slice(at), `x${text.slice(at)}`, 'x', '']);
  return { input: text.slice(0, at) + piece.repeat(size / piece.length) + end, piece, at };
}
