/** Text that a page draws in one go, as pdf.js gives it. */
export interface Fragment {
  str: string;
  width: number;
  transform: number[];
}

/** Positions are in points along and across the text's direction. `y` grows upwards. */
export interface Line {
  /** A tab stands for a wide gap, as between the cells of a table. */
  text: string;
  left: number;
  right: number;
  y: number;
  size: number;
}

/** Ligatures, and the look-alikes of Chinese characters that some fonts map their glyphs to. */
const VARIANT_FORMS = /[\uFB00-\uFB06\u2F00-\u2FD5]/g;

function place({ str, width, transform }: Fragment): Line {
  const [a = 1, b = 0, c = 0, d = 1, x = 0, y = 0] = transform;
  const angle = Math.atan2(b, a);
  const left = x * Math.cos(angle) + y * Math.sin(angle);
  return {
    text: str.replace(VARIANT_FORMS, (form) => form.normalize('NFKC')),
    left,
    right: left + width,
    y: y * Math.cos(angle) - x * Math.sin(angle),
    size: Math.abs(d * Math.cos(angle) - c * Math.sin(angle)),
  };
}

function separator(line: Line, next: Line, spaced: boolean): string {
  const gap = Math.max(next.left - line.right, line.left - next.right) / line.size;
  if (gap > 1.5) return '\t';
  if (spaced || gap > 0.2) return ' ';
  // Unmarked, a footnote's number would become the last digit of the figure before it.
  const raised = next.size < line.size * 0.85 && next.y - line.y > line.size * 0.2;
  return raised && /^[-−\d]/.test(next.text) ? '^' : '';
}

/** A page's lines in the order that it draws them, which is column by column. */
export function linesOf(fragments: Fragment[]): Line[] {
  const lines: Line[] = [];
  let spaced = false;
  for (const fragment of fragments) {
    if (!fragment.str.trim()) {
      spaced ||= fragment.str !== '';
      continue;
    }
    const next = place(fragment);
    const line = lines.at(-1);
    if (line && Math.abs(next.y - line.y) < Math.max(line.size, next.size) * 0.6) {
      const outweighs = next.text.length > line.text.length;
      line.text += separator(line, next, spaced) + next.text;
      line.left = Math.min(line.left, next.left);
      line.right = Math.max(line.right, next.right);
      if (outweighs && next.size > line.size) line.y = next.y;
      if (outweighs) line.size = next.size;
    } else {
      lines.push(next);
    }
    spaced = false;
  }
  return lines;
}
