import { type AnyNode, type Element, hasChildren, isTag, isText } from 'domhandler';
import { codeText, isGutter, samplesOf } from './code.js';
import { APART, BLOCKS, fillsCell, isHidden, isUnseen, lettersOf } from './elements.js';
import { asHidden, decorate, meaningOf } from './meaning.js';
import { joinApart, KEEP, oneLine, protect, restore } from './text.js';

const AROUND_CODE = new RegExp(` ?(${KEEP}n) ?`, 'g');

/** An element's text on one line, with its blocks kept apart. Code and scripts keep their lines. */
export function toPlainText(root: Element): string {
  if (['script', 'style', 'textarea'].includes(root.name)) return lettersOf(root).trim();
  const isBlockCode = root.name === 'code' && root.parent && isTag(root.parent) && root.parent.name === 'pre';
  if (root.name === 'pre' || isBlockCode) return codeOf(root).trim();

  function inner(node: AnyNode): string {
    if (!hasChildren(node)) return isText(node) ? node.data : '';
    if (!isTag(node)) return joinApart(node.children, inner);
    if (node !== root && (isUnseen(node) || isGutter(node) || node.name === 'iframe')) return '';
    const own = meaningOf(node) ?? decorate(node, content(node));
    const text = node !== root && isHidden(node) ? asHidden(oneLine(own)) : own;
    const beforeCode = node.name === 'code' && node.next && isTag(node.next) && node.next.name === 'code';
    return BLOCKS.has(node.name) || APART.has(node.name) || beforeCode ? ` ${text} ` : text;
  }

  function content(node: Element): string {
    if (node.name === 'pre') return protect(`\n${codeOf(node)}\n`);
    if (node.name === 'code') return codeText(node);
    if (node.name === 'img') return node === root ? '' : imageLabel(node);
    return joinApart(node.children, inner);
  }

  return restore(oneLine(inner(root)).replace(AROUND_CODE, '$1')).trim();
}

/** Alone in a cell, the file's name may be all that tells a tick from a cross. */
function imageLabel(image: Element): string {
  const { alt, title, src = '' } = image.attribs;
  const label = alt?.trim() || image.attribs['aria-label'] || title;
  if (label) return `[${label}]`;
  return fillsCell(image) && !src.startsWith('data:')
    ? `[image: ${src
        .replace(/[?#].*/s, '')
        .split('/')
        .at(-1)}]`
    : '';
}

function codeOf(pre: Element): string {
  return samplesOf(pre)
    .map(({ code }) => code)
    .join('\n\n');
}
