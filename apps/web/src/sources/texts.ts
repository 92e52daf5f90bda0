import { translated } from '../i18n/translated.js';

export const sources = translated({
  en: {
    title: 'Sources',
    none: 'This run has found no sources.',
    count_one: '1 source',
    count_other: '{{count}} sources',
    chip: 'Source {{number}}: {{title}}',
    missing: 'There is no source {{number}}',
    page: 'Page {{page}}',
    carried: 'From an earlier turn',
    deleted: 'Its file has been deleted.',
    SUPPORTED: 'Supported',
    UNSUPPORTED: 'Not supported',
    UNVERIFIED: 'Not checked',
  },
  zh: {
    title: '来源',
    none: '本次运行没有找到来源。',
    count_other: '{{count}} 个来源',
    chip: '来源 {{number}}：{{title}}',
    missing: '不存在来源 {{number}}',
    page: '第 {{page}} 页',
    carried: '来自之前的回合',
    deleted: '对应的文件已被删除。',
    SUPPORTED: '有依据',
    UNSUPPORTED: '无依据',
    UNVERIFIED: '未核查',
  },
});
