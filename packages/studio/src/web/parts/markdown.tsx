import { Lexer, type MarkedToken, type Token, type Tokens } from 'marked';
import type { ComponentChildren } from 'preact';
import { useMemo } from 'preact/hooks';

/** Past these, the parser could take seconds or overflow the stack, so the text is shown as it is. */
const MAX_LENGTH = 20_000;
const DEEP_NESTING = /[>*_[(+ \t-]{200}/;

/** A model's Markdown, as elements. HTML stays text, and an image is never loaded. */
export function Markdown({ text }: { text: string }) {
  const nodes = useMemo(
    () => (text.length > MAX_LENGTH || DEEP_NESTING.test(text) ? <p>{text}</p> : nodesOf(Lexer.lex(text))),
    [text],
  );
  return <div class="prose">{nodes}</div>;
}

function nodesOf(tokens: readonly Token[] = []): ComponentChildren {
  return (tokens as MarkedToken[]).map(nodeOf);
}

function nodeOf(token: MarkedToken): ComponentChildren {
  switch (token.type) {
    case 'space':
      return null;
    case 'paragraph':
      return <p>{nodesOf(token.tokens)}</p>;
    case 'heading':
      return <h4>{nodesOf(token.tokens)}</h4>;
    case 'blockquote':
      return <blockquote>{nodesOf(token.tokens)}</blockquote>;
    case 'code':
      return <pre>{token.text}</pre>;
    case 'codespan':
      return <code>{token.text}</code>;
    case 'strong':
    case 'em':
    case 'del':
      return <token.type>{nodesOf(token.tokens)}</token.type>;
    case 'hr':
    case 'br':
      return <token.type />;
    case 'list': {
      const items = token.items.map((item, index) => <li key={index}>{nodesOf(item.tokens)}</li>);
      return token.ordered ? <ol start={token.start || 1}>{items}</ol> : <ul>{items}</ul>;
    }
    case 'table':
      return tableOf(token);
    case 'link':
      // The address is shown and is no link, since a model can put a session's secrets into one.
      return token.text === token.href ? token.raw : [nodesOf(token.tokens), ` (${token.href})`];
    case 'escape':
      return token.text;
    case 'text':
      return token.tokens ? nodesOf(token.tokens) : token.raw;
    default:
      return token.raw;
  }
}

function tableOf({ header, rows }: Tokens.Table) {
  return (
    <table>
      <thead>
        <tr>
          {header.map((cell, index) => (
            <th key={index}>{nodesOf(cell.tokens)}</th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map((row, at) => (
          <tr key={at}>
            {row.map((cell, index) => (
              <td key={index}>{nodesOf(cell.tokens)}</td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}
