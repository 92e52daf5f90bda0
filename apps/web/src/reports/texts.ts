import { translated } from '../i18n/translated.js';

export const reports = translated({
  en: { export: 'Export', md: 'Markdown', docx: 'Word (DOCX)', print: 'Print or save as PDF' },
  zh: { export: '导出', md: 'Markdown', docx: 'Word（DOCX）', print: '打印或另存为 PDF' },
});
