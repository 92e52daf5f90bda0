import {
  Document,
  Packer,
  Paragraph,
  Table,
  TableCell,
  TableRow,
  type INumberingOptions,
  type IParagraphOptions,
  type IStylesOptions,
} from 'docx';
import type * as mdast from 'mdast';
import { CODE_FONT, lines, runsOf } from './docx-text.js';
import type { Report } from './report.js';

/** Lengths are in twentieths of a point, and sizes of type in halves. */
const INDENT = 420;
const TEXT_WIDTH = 9026;
const DEEPEST = 8;
const RULE = { style: 'single', size: 6, color: 'C8C5BE', space: 8 } as const;
const HEADINGS = ['Heading1', 'Heading2', 'Heading3', 'Heading4', 'Heading5', 'Heading6'] as const;

const heading = (size: number) => ({
  run: { size, bold: true, color: '1D1C1A' },
  paragraph: { keepNext: true, spacing: { before: 280, after: 120 } },
});

const STYLES: IStylesOptions = {
  default: {
    document: {
      run: { size: 22, font: { ascii: 'Calibri', hAnsi: 'Calibri', eastAsia: 'Microsoft YaHei' } },
      paragraph: { spacing: { after: 120, line: 276 } },
    },
    heading1: heading(36),
    heading2: heading(28),
    heading3: heading(24),
    heading4: heading(22),
    heading5: heading(22),
    heading6: heading(22),
  },
};

type Block = Paragraph | Table;

/** How deep a block lies in lists and quotations. */
interface Place {
  depth: number;
  quoted?: boolean;
}

class Writer {
  /** One for each ordered list, since each has a start of its own. */
  readonly numberings: INumberingOptions['config'][number][] = [];

  constructor(private readonly mark: string) {}

  blocks(nodes: mdast.RootContent[], place: Place): Block[] {
    return nodes.flatMap((node) => this.block(node, place));
  }

  private block(node: mdast.RootContent, place: Place): Block[] {
    const set: IParagraphOptions = {
      indent: place.depth > 0 ? { left: INDENT * Math.min(place.depth, DEEPEST) } : undefined,
      border: place.quoted ? { left: RULE } : undefined,
    };
    switch (node.type) {
      case 'heading': {
        const children = runsOf(node.children, this.mark);
        return [new Paragraph({ ...set, heading: HEADINGS[node.depth - 1], children })];
      }
      case 'paragraph':
        return [new Paragraph({ ...set, children: runsOf(node.children, this.mark) })];
      case 'code': {
        const children = lines(node.value, { font: CODE_FONT, size: 18 });
        return [new Paragraph({ ...set, shading: { fill: 'F0EFEB' }, children })];
      }
      case 'blockquote':
        return this.blocks(node.children, { depth: place.depth + 1, quoted: true });
      case 'list':
        return this.list(node, place);
      case 'table':
        // Word joins two tables that touch.
        return [this.table(node), new Paragraph({})];
      case 'thematicBreak':
        return [new Paragraph({ thematicBreak: true })];
      default:
        return [];
    }
  }

  private list({ ordered, start, children: items }: mdast.List, place: Place): Block[] {
    const level = Math.min(place.depth, DEEPEST);
    const indent = { left: INDENT * (level + 1), hanging: INDENT * 0.75 };
    const label = ordered ? { numbering: this.numbering(start ?? 1) } : { bullet: { level } };
    return items.flatMap(({ checked, children }) => {
      const [first] = children;
      const opening = first?.type === 'paragraph' ? first.children : undefined;
      const box = checked == null ? [] : lines(checked ? '☑ ' : '☐ ', {});
      return [
        new Paragraph({
          ...label,
          indent,
          children: [...box, ...runsOf(opening ?? [], this.mark)],
        }),
        ...this.blocks(children.slice(opening ? 1 : 0), { ...place, depth: place.depth + 1 }),
      ];
    });
  }

  private numbering(start: number) {
    const reference = `list${this.numberings.length}`;
    this.numberings.push({
      reference,
      levels: [{ level: 0, format: 'decimal', text: '%1.', start }],
    });
    return { reference, level: 0 };
  }

  private table({ children: rows, align }: mdast.Table): Table {
    const columns = rows[0]?.children ?? [];
    const cell = (row: mdast.TableRow, column: number) => {
      const isHead = row === rows[0];
      const children = runsOf(row.children[column]?.children ?? [], this.mark, { bold: isHead });
      const alignment = align?.[column] ?? undefined;
      return new TableCell({
        shading: isHead ? { fill: 'F0EFEB' } : undefined,
        children: [new Paragraph({ children, alignment, spacing: { after: 0 } })],
      });
    };
    return new Table({
      width: { size: TEXT_WIDTH, type: 'dxa' },
      columnWidths: columns.map(() => Math.floor(TEXT_WIDTH / columns.length)),
      margins: { top: 60, bottom: 60, left: 100, right: 100 },
      rows: rows.map(
        (row, at) =>
          new TableRow({
            tableHeader: at === 0 || undefined,
            children: columns.map((_, column) => cell(row, column)),
          }),
      ),
    });
  }
}

export function write({ tree, mark }: Report): Promise<Buffer> {
  const writer = new Writer(mark);
  const children = writer.blocks(tree.children, { depth: 0 });
  const document = new Document({
    creator: 'Waggle',
    lastModifiedBy: 'Waggle',
    styles: STYLES,
    numbering: { config: writer.numberings },
    sections: [{ children }],
  });
  return Packer.toBuffer(document);
}
