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

export const edits = translated({
  en: {
    unsaved: 'Unsaved edits',
    kept: 'Not saved yet. This browser keeps your edits.',
    discard: 'Discard edits',
    discardAbout: 'The form goes back to what is saved.',
    counter: '{{length, number}} / {{limit, number}}',
    tooLong: 'Shorten this text to {{limit, number}} characters.',
  },
  zh: {
    unsaved: '有未保存的修改',
    kept: '尚未保存。修改会保留在此浏览器中。',
    discard: '放弃修改',
    discardAbout: '表单将回到已保存的内容。',
    counter: '{{length, number}} / {{limit, number}}',
    tooLong: '请把这段文本缩短到 {{limit, number}} 个字符以内。',
  },
});
