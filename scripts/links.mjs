// Finds the links between Markdown pages that lead to no file or heading.
import { existsSync, readFileSync } from 'node:fs';
import { dirname, resolve } from 'node:path';

const proseOf = (page) => readFileSync(page, 'utf8').replace(/^```.*?^```/gms, '');

/** A page's anchors, as GitHub derives them from its headings. */
function anchorsOf(page) {
  const headings = proseOf(page).match(/(?<=^#+ ).+/gm) ?? [];
  return headings.map((heading) =>
    heading
      .toLowerCase()
      .replace(/[^\w -]/g, '')
      .replaceAll(' ', '-'),
  );
}

/** Each relative link of a page, with the file that it names. */
export function linksOf(page) {
  const links =
    proseOf(page)
      .replace(/`.*?`/g, '')
      .match(/(?<=\]\()(?!\w+:)[^)\s]+/g) ?? [];
  return links.map((link) => {
    const [path, anchor] = link.split('#');
    return { link, anchor, file: path ? resolve(dirname(page), path) : page };
  });
}

export function brokenLinksOf(page) {
  const isBroken = ({ file, anchor }) => !existsSync(file) || (anchor && !anchorsOf(file).includes(anchor));
  return linksOf(page)
    .filter(isBroken)
    .map(({ link }) => link);
}
