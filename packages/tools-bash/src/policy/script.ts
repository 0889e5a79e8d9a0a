import { AgentError } from '@x/agent-base';
import {
  type Assignment,
  forEachChild,
  type ParameterExpansionPart,
  parse,
  type SyntaxNode,
  type Word,
  type WordPart,
} from 'unbash';
import type { Environment } from '../run.js';
import { argumentOf, fixed, refuse, undecidable } from './argument.js';
import { checkCommand, type Lists, type NestedScript } from './command.js';
import { isNumeric, Variables } from './variables.js';

const MAX_DEPTH = 8;
/** The parser reads the rest of the script again for each substitution that is open. */
const MAX_OPEN_SUBSTITUTIONS = 12;
/** An opening or closing bracket, or text whose brackets close nothing. */
const BRACKETS = /[$<>]?\(|\)|\\.|'[()]+'/g;
/** Dash reads these differently, and may find commands in them that bash does not. */
const BASH_ONLY = new Set(['AnsiCQuoted', 'TestCommand', 'ArithmeticCommand']);

/** Why a script breaks the lists, or cannot be shown to keep them. */
export function scriptRefusal(source: string, lists: Lists, env: Environment): string | undefined {
  const variables = new Variables(lists.allow !== undefined, env);

  function checkScript({ source, posix }: NestedScript, depth: number): void {
    if (depth > MAX_DEPTH) refuse(`Scripts may be nested at most ${MAX_DEPTH} deep.`);
    checkNesting(source);
    const nodes: SyntaxNode[] = [parse(source)];
    for (const node of nodes) {
      if (posix && (BASH_ONLY.has(node.type) || (node.type === 'Redirect' && node.operator.startsWith('&')))) {
        undecidable(source, 'It has syntax that only bash knows: use bash -c.');
      }
      checkNode(node, variables);
      if (node.type === 'Command' && node.name) {
        for (const script of checkCommand([node.name, ...node.args].map(argumentOf), lists, variables)) {
          checkScript({ posix, ...script }, depth + 1);
        }
      }
      forEachChild(node, (child) => nodes.push(child));
    }
  }

  try {
    checkScript({ source }, 0);
    variables.check();
  } catch (error) {
    if (error instanceof AgentError) return error.message;
    throw error;
  }
}

/** A rough count, which only keeps the parser quick. The parser decides what the script means. */
function checkNesting(source: string): void {
  const open: boolean[] = [];
  let substitutions = 0;
  for (const [token] of source.matchAll(BRACKETS)) {
    if (token === ')') substitutions -= Number(open.pop() ?? false);
    if (!/^[$<>]?\($/.test(token)) continue;
    open.push(token !== '(');
    substitutions += Number(token !== '(');
    if (substitutions > MAX_OPEN_SUBSTITUTIONS) {
      refuse(
        `It has over ${MAX_OPEN_SUBSTITUTIONS} substitutions open at once. Close each \`$(\`, or nest them less deeply.`,
      );
    }
  }
}

/** Looks for the places, other than a command's name, where bash turns data into code. */
function checkNode(node: SyntaxNode, variables: Variables): void {
  switch (node.type) {
    case 'Script':
      if (node.errors?.[0]) refuse(`It is not valid bash: ${node.errors[0].message}.`);
      break;
    case 'CommandExpansion':
    case 'ProcessSubstitution':
      if (!node.script) undecidable(node.text, 'Nest it less deeply.');
      break;
    case 'Assignment':
      checkAssignment(node, variables);
      break;
    case 'For':
    case 'Select':
      variables.assign(node.name.value, node.wordlist?.every(givesNumber) ?? false);
      break;
    case 'ParameterExpansion':
      checkExpansion(node, variables);
      break;
    case 'ArithmeticExpansion':
      variables.evaluate(node.text.slice(1));
      break;
    case 'ArithmeticCommand':
      variables.evaluate(node.body);
      break;
    case 'ArithmeticWord':
      variables.evaluate(node.value);
      break;
    case 'ArithmeticCommandExpansion':
      variables.evaluate(node.text);
      break;
    case 'TestBinary':
      if (/^-(eq|ne|[lg][te])$/.test(node.operator)) variables.evaluate(`${node.left.text} ${node.right.text}`);
      break;
    case 'TestUnary':
      if (node.operator === '-v' && fixed(argumentOf(node.operand)).includes('['))
        variables.evaluate(node.operand.text);
      break;
    case 'FileDescriptorVariable':
      variables.assign(node.name, true);
      break;
    case 'Redirect':
      // Bash expands the target of `>&` a second time when it is not a number.
      if (node.operator === '>&' && !/^[\w./-]+$/.test(node.target?.text ?? '')) undecidable('>&', 'Use > and 2>&1.');
  }
}

function givesNumber({ text, parts }: Word): boolean {
  return isNumeric(text) || (parts?.length === 1 && parts[0]?.type === 'ArithmeticExpansion');
}

function checkAssignment({ name, index, value }: Assignment, variables: Variables): void {
  const words = value.type === 'Word' ? [value] : value.elements;
  variables.assign(name, words.every(givesNumber));
  if (index) variables.evaluate(index.text);
  for (const { text } of value.type === 'Word' ? [] : words) {
    if (text.startsWith('[')) variables.evaluate(text.slice(0, text.lastIndexOf(']') + 1));
  }
}

function checkExpansion(expansion: ParameterExpansionPart, variables: Variables): void {
  const { text, parameter, prefix, index, operation } = expansion;
  const whole = index?.text === '@' || index?.text === '*';
  const indirect = prefix === '!' && !(whole && !operation) && operation?.type !== 'Names';
  if (
    indirect ||
    operation?.type === 'Unknown' ||
    (operation?.type === 'Transform' && operation.operand.value === 'P')
  ) {
    undecidable(text, 'Use a plain variable.');
  }
  // In a here-document, bash expands what the parser takes for quoted.
  if (operation?.type === 'Default' && operation.operand.parts?.some(quotesExpansion)) {
    undecidable(text, 'Leave out the single quotes.');
  }
  if (index && !whole) variables.evaluate(index.text);
  if (operation?.type === 'Slice') variables.evaluate(`${operation.offset.text} ${operation.length?.text ?? ''}`);
  if (operation?.type === 'Default' && operation.operator.endsWith('=')) variables.assign(parameter);
}

function quotesExpansion({ type, text }: WordPart): boolean {
  return (type === 'SingleQuoted' || type === 'AnsiCQuoted') && /[$`]/.test(text.slice(1));
}
