import { type AnyNode, type Element, isTag, isText } from 'domhandler';
import { lettersOf, walk } from './elements.js';
import { joinApart, oneLine } from './text.js';

/** A MathML formula as one line: its TeX where the page gives that, or else in plain notation. */
export function formulaOf(math: Element): string {
  let tex = math.attribs.alttext;
  walk(math, (node) => {
    if (node.name === 'annotation' && /tex/i.test(node.attribs.encoding ?? '')) tex ??= lettersOf(node);
    return tex === undefined;
  });
  return tex?.trim() ? `$${oneLine(tex)}$` : oneLine(linear(math));
}

const grouped = (text = ''): string => (/^([\d.]+|\p{L}+|.|\([^()]*\))$/u.test(text) ? text : `(${text})`);

function linear(node: AnyNode): string {
  if (!isTag(node)) return isText(node) ? node.data.trim() : '';
  const { name, attribs, children } = node;
  const parts = (): string[] => children.filter(isTag).map((child) => linear(child).trim());
  const from = (write: (...parts: string[]) => string): string => write(...parts(), '', '', '');
  switch (name) {
    case 'annotation':
    case 'annotation-xml':
    case 'mphantom':
      return '';
    case 'mspace':
      return ' ';
    case 'mtext':
      return ` ${lettersOf(node)} `;
    case 'mfrac': {
      const bar = Number.parseFloat(attribs.linethickness ?? '') === 0 ? ' choose ' : '/';
      return from((top, bottom) => ` ${grouped(top)}${bar}${grouped(bottom)} `);
    }
    case 'msup':
    case 'mover':
      return from((base, upper) => `${grouped(base)}^(${upper})`);
    case 'msub':
    case 'munder':
      return from((base, lower) => `${grouped(base)}_(${lower})`);
    case 'msubsup':
    case 'munderover':
      return from((base, lower, upper) => `${grouped(base)}_(${lower})^(${upper})`);
    case 'msqrt':
      return `√(${joinApart(children, linear, true)})`;
    case 'mroot':
      return from((base, index) => `(${base})^(1/${grouped(index)})`);
    case 'mfenced':
      return `${attribs.open ?? '('}${parts().join(', ')}${attribs.close ?? ')'}`;
    case 'mtable':
      return `[${parts().join('; ')}]`;
    case 'mtr':
      return parts().join(', ');
    default:
      return joinApart(children, linear, true);
  }
}
