import { cutText, type Part, type ReplyPart } from '@x/agent-base';
import type { ComponentChildren } from 'preact';
import { useState } from 'preact/hooks';
import type { Content, Field } from '../../view/shapes.js';
import { count } from '../format.js';
import { Markdown } from './markdown.js';

const IMAGE_TYPE = /^image\/(png|jpeg|gif|webp)$/;
const FOLDED_LENGTH = 6000;

/** Text as it is. The middle of a long one is folded away, unless it must be read `whole`. */
export function Text({ text, whole = false }: { text: string; whole?: boolean }) {
  const [isOpen, setOpen] = useState(false);
  const isFolded = !whole && !isOpen && text.length > FOLDED_LENGTH;
  return (
    <>
      <pre>{isFolded ? cutText(text, FOLDED_LENGTH) : text}</pre>
      {isFolded && (
        <button type="button" class="quiet" onClick={() => setOpen(true)}>
          Show all {count(text.length)} characters
        </button>
      )}
    </>
  );
}

/** A text, or a message's parts. With `prose`, text is read as Markdown. */
export function Parts({ content, prose, whole }: { content: Content; prose?: boolean; whole?: boolean }) {
  function show(part: Part | ReplyPart): ComponentChildren {
    if (part.type === 'text') return prose ? <Markdown text={part.text} /> : <Text text={part.text} whole={whole} />;
    if (part.type === 'reasoning')
      return (
        part.text && (
          <Fold label="Reasoning">
            <Text text={part.text} />
          </Fold>
        )
      );
    if (part.type === 'tool-call') return <Text text={`${part.name}(${part.arguments})`} />;
    if (part.type === 'image' && IMAGE_TYPE.test(part.mediaType)) {
      return <img alt="An attachment" loading="lazy" src={`data:${part.mediaType};base64,${part.data}`} />;
    }
    const about = `${part.mediaType}, ${count(Math.floor(part.data.length * 0.75))} bytes`;
    return (
      <p class="dim">
        Attachment {part.type === 'file' && part.name} ({about})
      </p>
    );
  }
  return <>{typeof content === 'string' ? show({ type: 'text', text: content }) : content.map(show)}</>;
}

export function Fields({ fields, whole }: { fields: readonly Field[]; whole?: boolean }) {
  return (
    <>
      {fields.map(({ label, value }, index) => (
        <section key={index} class="field">
          <h3>{label}</h3>
          <Parts content={value} whole={whole} />
        </section>
      ))}
    </>
  );
}

/** A section that is drawn only once it is opened. */
export function Fold({
  label,
  open = false,
  children,
}: {
  label: ComponentChildren;
  open?: boolean;
  children: ComponentChildren;
}) {
  const [isOpen, setOpen] = useState(open);
  return (
    <details open={isOpen} onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>{label}</summary>
      {isOpen && children}
    </details>
  );
}
