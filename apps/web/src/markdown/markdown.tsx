import { Image } from 'lucide-react';
import { memo, useDeferredValue, useState, type ReactNode } from 'react';
import ReactMarkdown, { type Components } from 'react-markdown';
import remend from 'remend';
import { Boundary } from '../design/boundary.js';
import { CopyButton } from '../design/copy-button.js';
import type { CitationFragment } from '../generated/graphql.js';
import { CitationChip } from '../sources/citation-chip.js';
import { splitBlocks } from './blocks.js';
import { remarkCitations } from './citations.js';
import { PLUGINS } from './syntax.js';

function OutsideLink({ href, children }: { href?: string; children: ReactNode }) {
  if (!href || !/^(https?|mailto):/i.test(href)) return children;
  return (
    <a href={href} title={href} target="_blank" rel="noreferrer">
      {children}
    </a>
  );
}

const COMPONENTS: Components = {
  a: ({ href, children }) => <OutsideLink href={href}>{children}</OutsideLink>,
  // An image's address can carry data away, so it is only ever a link.
  img: ({ src, alt }) => (
    <OutsideLink href={src}>
      <Image className="mr-1 inline align-[-0.125em]" />
      {alt || src}
    </OutsideLink>
  ),
  cite: ({ node, children }) => (
    <CitationChip number={Number(children)} citationIndex={Number(node?.properties.citation)} />
  ),
  table: ({ children }) => (
    <div tabIndex={0} className="overflow-x-auto rounded-lg border">
      <table>{children}</table>
    </div>
  ),
  pre({ node, children }) {
    const [code] = node?.children ?? [];
    const [text] = code?.type === 'element' ? code.children : [];
    return (
      <div className="flex items-start rounded-lg border bg-sunken pr-1.5 [&>button]:mt-1.5">
        <pre tabIndex={0}>{children}</pre>
        <CopyButton text={text?.type === 'text' ? text.value : ''} />
      </div>
    );
  },
};

interface Props {
  text: string;
  streaming: boolean;
  /** The run's citations, if the text is its answer. */
  citations?: CitationFragment[];
}

const Block = memo(function Block(props: Omit<Props, 'streaming'> & { offset: number }) {
  const { text, ...checked } = props;
  return (
    <ReactMarkdown remarkPlugins={[...PLUGINS, [remarkCitations, checked]]} components={COMPONENTS}>
      {text}
    </ReactMarkdown>
  );
});

const Blocks = memo(function Blocks({ text, streaming, citations }: Props) {
  const [cut, setCut] = useState(() => ({ text, blocks: streaming ? splitBlocks(text) : [text] }));
  if (cut.text !== text) setCut({ text, blocks: splitBlocks(text, cut.blocks) });
  const offsets = [0];
  for (const block of cut.blocks) offsets.push((offsets.at(-1) ?? 0) + block.length);
  return cut.blocks.map((block, index) => {
    const open = streaming && index === cut.blocks.length - 1;
    return (
      <Block
        key={index}
        text={open ? remend(block, MENDING) : block}
        offset={offsets[index] ?? 0}
        citations={citations?.length ? citations : undefined}
      />
    );
  });
});

/** Closes emphasis and code that the stream has not closed yet. */
const MENDING = { linkMode: 'text-only', htmlTags: false, katex: false } as const;

/** A model's text. While it grows, only its last blocks are parsed again, and typing goes first. */
export function Markdown({ text, streaming, citations }: Props) {
  return (
    <div className="markdown">
      {/* Text that overwhelms the parser must not lock its conversation for good. */}
      <Boundary fallback={<p className="whitespace-pre-wrap">{text}</p>}>
        <Blocks text={useDeferredValue(text)} streaming={streaming} citations={citations} />
      </Boundary>
    </div>
  );
}
