import { translated } from '../i18n/translated.js';

export const common = translated({
  en: {
    back: 'Back',
    close: 'Close',
    copied: 'Copied',
    copy: 'Copy',
    create: 'Create',
    created: 'Created',
    loading: 'Loading…',
    more: 'Show more',
    name: 'Name',
    tryAgain: 'Try again',
  },
  zh: {
    back: '返回',
    close: '关闭',
    copied: '已复制',
    copy: '复制',
    create: '创建',
    created: '创建时间',
    loading: '加载中…',
    more: '显示更多',
    name: '名称',
    tryAgain: '重试',
  },
});
