import { terms, type Span } from '@waggle/contracts';
import type { SourceIndex } from './source-index.js';

/** Less than this turns up in a source by chance. */
const MIN_TERMS = 3;
const MAX_TRIES = 20;
const LOOK_BACK_CHARS = 2000;

/** Words that deny what is near them, make it depend on something, or only report it. */
const DOUBT = new RegExp(
  String.raw`n['’]t\b|\b(?:no|not|never|none|nor|neither|nobody|nothing|cannot|without|hardly|few|rarely|` +
    String.raw`false(?:ly)?|untrue|wrong(?:ly)?|incorrect(?:ly)?|mistaken(?:ly)?|myths?|misconceptions?|` +
    String.raw`den(?:y|ies|ied)|(?:refut|disput|disprov|debunk|reject|doubt|alleg|rumou?r|claim|assum|suppos|believ)\w*|` +
    String.raw`fail(?:s|ed)?|unlikely|unclear|if|unless|whether|except|than|up to|might|perhaps|` +
    String.raw`nicht|keine?|pas|jamais|nunca|não)\b|[不没未无非否勿莫?？]|禁止|如果|假如|若|谣|误|声称|据说`,
  'i',
);
const RETRACTION =
  /^\W*(?:(?:but |however, )?(?:this|that|it)\b[^.]{0,30})?\b(?:false|untrue|not true|wrong|a myth)\b|^.{0,6}(?:不实|谣言|错误的)/i;
const LIST_ITEM = /^\s*(?:[-*+•]|\d+[.)、])/;
const UNFINISHED_LINE = /^[^#][^]*[\p{L}\p{N},，] ?\r?\n$/u;
const NUMERALS = '零一二两三四五六七八九十百千万亿';
/** "12 days" is not in "3.12 days", nor "5 °C" in "-5 °C", nor "costs 12" in "costs 12 million". */
const JOINED_BEFORE = new RegExp(String.raw`(?:[a-z\d−<>≤≥-]|\d[.,:/]|[${NUMERALS}])$`, 'i');
const JOINED_AFTER = new RegExp(
  String.raw`^(?:[a-z\d%${NUMERALS}]|[.,:/]\d|-\w| (?:hundred|thousand|[mb]illion|trillion|per ?cent))`,
  'i',
);

/** Only spacing, case, emphasis and the marks around a quotation may differ. */
function comparable(text: string): string {
  return text
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[*_`\\"“”「」'‘’[\]⟦⟧【】|\s]/g, '');
}

/** The heading or the line with a colon that leads into the paragraph or list at this offset. */
function leadOf(text: string, offset: number): string {
  const lines = text
    .slice(Math.max(offset - LOOK_BACK_CHARS, 0), offset)
    .split('\n')
    .slice(0, -1);
  const lead = lines.findLast((line) => /^\S/.test(line) && !LIST_ITEM.test(line)) ?? '';
  return /^#|[:：][*\s]{0,4}$/.test(lead) ? lead.replace(/[?？]/g, '') : '';
}

/** A sentence with its neighbours, where only a line break parts it from them. */
function statementAround({ text, passages }: SourceIndex, [start, end]: Span): Span {
  const runsOn = (at: number) => {
    const [from, to] = passages.sentences[at] ?? [0, 0];
    return UNFINISHED_LINE.test(text.slice(from, to)) && /\p{L}/u.test(text.charAt(to));
  };
  const [first, last] = [passages.indexAt(start), passages.indexAt(end - 1)];
  return passages.between(runsOn(first - 1) ? first - 1 : first, runsOn(last) ? last + 1 : last);
}

function isAsserted(source: SourceIndex, [start, end]: Span): boolean {
  const { text } = source;
  const [from, to] = statementAround(source, [start, end]);
  const [before, after] = [text.slice(from, start), text.slice(end, to)];
  if (JOINED_BEFORE.test(before) || JOINED_AFTER.test(after)) return false;
  if (DOUBT.test(before) || DOUBT.test(after)) return false;
  return !DOUBT.test(leadOf(text, start)) && !RETRACTION.test(text.slice(to, to + 80));
}

/** Where the source says the claim in the same words, and means it. */
export function findVerbatim(claim: string, source: SourceIndex): Span | undefined {
  if (terms(claim).length < MIN_TERMS) return undefined;
  const bare = comparable(claim).replace(/^[.…(]{1,9}|[.。!…)]{1,9}$/g, '');
  // Signs such as "$" and "%" lie outside the first and the last word.
  const lead = /^[^\p{L}\p{N}]*/u.exec(bare)?.[0].length ?? 0;
  const tail = /[^\p{L}\p{N}\p{M}]{0,9}$/u.exec(bare)?.[0].length ?? 0;

  let tries = 0;
  for (const [start, end] of source.phrases.find(claim)) {
    const span: Span = [Math.max(start - lead, 0), end + tail];
    if (comparable(source.text.slice(...span)) === bare && isAsserted(source, span)) return span;
    if (++tries === MAX_TRIES) break;
  }
  return undefined;
}
