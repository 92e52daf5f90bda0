import { translated } from '../i18n/translated.js';

export const blocks = translated({
  en: {
    table: 'Table',
    rows_one: '1 row',
    rows_other: '{{count, number}} rows',
    someRows: '{{shown, number}} of {{total, number}} rows',
    sortedPart: 'only the first {{kept, number}} are sorted',
    chartOf: 'Chart of {{y}} by {{x}}',
    data: 'Data of the chart',
    noNumbers: 'This chart has no numbers to draw. Here is its data.',
    notDrawn: 'This chart could not be drawn. Here is its data; reload the page to try again.',
    download: 'Download {{name}}',
    deleted: 'What was shown here has been deleted, with the file that it was made from.',
    state: { PENDING: 'To do', DONE: 'Done', FAILED: 'Failed' },
  },
  zh: {
    table: '表格',
    rows_other: '{{count, number}} 行',
    someRows: '共 {{total, number}} 行，显示 {{shown, number}} 行',
    sortedPart: '仅对前 {{kept, number}} 行排序',
    chartOf: '{{y}} 按 {{x}} 的图表',
    data: '图表数据',
    noNumbers: '这张图表没有可绘制的数值，以下是它的数据。',
    notDrawn: '无法绘制这张图表，以下是它的数据。可以重新加载页面再试。',
    download: '下载 {{name}}',
    deleted: '这里原有的内容已随其来源文件一并删除。',
    state: { PENDING: '待办', DONE: '已完成', FAILED: '失败' },
  },
});
