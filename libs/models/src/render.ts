import type { AttachedFile, Message, NumberedExcerpt } from './model.js';

const rendered = new WeakMap<Message, string>();

/** The text that a provider gets for a message. Tool calls and thinking travel beside it. */
export function renderMessage(message: Message): string {
  if (message.role === 'assistant') return message.text;
  let text = rendered.get(message);
  if (text === undefined) {
    text = blocksOf(message).filter(Boolean).join('\n\n');
    if (message.role === 'user') text ||= '(empty)';
    rendered.set(message, text);
  }
  return text;
}

function blocksOf(message: Exclude<Message, { role: 'assistant' }>): string[] {
  if (message.role === 'tool') {
    const text = message.ok ? message.text : `Error: ${message.text}`;
    return [text, ...(message.sources ?? []).map(renderSource)];
  }
  if (!message.files?.length) return [message.text];
  return [message.text, ['Attached files:', ...message.files.map(renderFile)].join('\n')];
}

function renderFile({ name, pageCount, error }: AttachedFile): string {
  const item = `- ${quoted(name)}`;
  if (error !== undefined) return `${item} (could not be read: ${quoted(error)})`;
  return pageCount ? `${item} (${pageCount} ${pageCount === 1 ? 'page' : 'pages'})` : item;
}

export function renderSource({ number, title, page, heading, url, text }: NumberedExcerpt): string {
  const header = [
    `[${number}] ${quoted(title)}`,
    page !== undefined && `page ${page}`,
    heading && `under ${quoted(heading)}`,
    url && `at ${quoted(url)}`,
  ];
  const fence = fenceFor(text);
  return `${header.filter(Boolean).join(', ')}\n${fence}\n${text}\n${fence}`;
}

/** Longer than any run of backticks in the text, which therefore cannot close it. */
export function fenceFor(text: string, shortest = 3): string {
  const runs: string[] = text.match(/`+/g) ?? [];
  return '`'.repeat(runs.reduce((length, run) => Math.max(length, run.length + 1), shortest));
}

/** On one line, whatever it holds. */
function quoted(text: string): string {
  return JSON.stringify(text).replace(/[\u0085\u2028\u2029]/g, ' ');
}
