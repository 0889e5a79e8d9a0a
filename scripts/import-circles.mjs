/**
 * The circles in a graph, given as a map from each file to the files that it imports.
 * Each is the shortest way from some file back to itself, and every file that lies on a circle is in one of them.
 */
export function circlesIn(imports) {
  const circles = [];
  const reported = new Set();
  for (const file of imports.keys()) {
    const circle = reported.has(file) ? undefined : shortestCircle(file, imports);
    if (!circle) continue;
    circles.push(circle);
    for (const member of circle) reported.add(member);
  }
  return circles;
}

function shortestCircle(start, imports) {
  const paths = new Map([[start, [start]]]);
  for (const [file, path] of paths) {
    for (const next of imports.get(file) ?? []) {
      if (next === start) return [...path, start];
      if (!paths.has(next)) paths.set(next, [...path, next]);
    }
  }
}
