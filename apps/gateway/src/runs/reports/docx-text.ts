import { ExternalHyperlink, TextRun, type IRunOptions, type ParagraphChild } from 'docx';
import type { PhrasingContent } from 'mdast';

export const CODE_FONT = 'Consolas';
const MARKED: IRunOptions = { bold: true, color: 'B3261E' };
const LOOKS = { strong: { bold: true }, emphasis: { italics: true }, delete: { strike: true } };

/** Word refuses a whole file for one character that XML cannot hold. */
const NOT_XML = /[^\P{Cc}\t\n]|[\p{Cs}\uFFFE\uFFFF]/gu;

export function lines(value: string, look: IRunOptions): TextRun[] {
  return value
    .replace(NOT_XML, '')
    .split('\n')
    .map((text, at) => new TextRun({ ...look, text, break: at > 0 ? 1 : undefined }));
}

/** `mark` stands out wherever it occurs. */
export function runsOf(
  nodes: PhrasingContent[],
  mark: string,
  look: IRunOptions = {},
): ParagraphChild[] {
  return nodes.flatMap((node): ParagraphChild[] => {
    switch (node.type) {
      case 'text':
        return node.value
          .split(mark)
          .flatMap((part, at) => [...(at > 0 ? lines(mark, MARKED) : []), ...lines(part, look)]);
      case 'strong':
      case 'emphasis':
      case 'delete':
        return runsOf(node.children, mark, { ...look, ...LOOKS[node.type] });
      case 'inlineCode':
        return lines(node.value, { ...look, font: CODE_FONT });
      case 'break':
        return [new TextRun({ break: 1 })];
      case 'link': {
        const children = runsOf(node.children, mark, { ...look, style: 'Hyperlink' });
        return [new ExternalHyperlink({ link: node.url, children })];
      }
      default:
        return [];
    }
  });
}
