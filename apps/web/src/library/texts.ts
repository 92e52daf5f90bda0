import { translated } from '../i18n/translated.js';

export const library = translated({
  en: {
    title: 'Library',
    shared: 'Workspace',
    mine: 'My uploads',
    upload: 'Add files',
    drop: 'Drop files to add them to the library',
    search: 'Search names and contents',
    emptyTitle: 'The library is empty',
    emptyAbout:
      'Files that members add here can be read by everyone in the workspace, and by their agents.',
    mineAbout:
      'What you have attached to messages. Only you see it, and those you share its conversation with.',
    mineEmpty: 'You have no uploads',
    newer: 'New version on its way',
    newerFailed: 'New version unreadable',
    queued: 'Waiting',
    more_one: 'And 1 more file',
    more_other: 'And {{count}} more files',
  },
  zh: {
    title: '资料库',
    shared: '工作区',
    mine: '我的上传',
    upload: '添加文件',
    drop: '松开即可将文件加入资料库',
    search: '搜索名称和内容',
    emptyTitle: '资料库是空的',
    emptyAbout: '成员添加到这里的文件，工作区的所有人及其智能体都能阅读。',
    mineAbout: '你在消息中附加的文件。只有你和对话的共享对象能看到。',
    mineEmpty: '你还没有上传文件',
    newer: '新版本读取中',
    newerFailed: '新版本无法读取',
    queued: '等待中',
    more_other: '还有 {{count}} 个文件',
  },
});
