import { translated } from '../i18n/translated.js';

export const workspace = translated({
  en: {
    new: 'New workspace',
    about: 'Each workspace has its own conversations and files.',
  },
  zh: {
    new: '新建工作区',
    about: '每个工作区都有自己的对话和文件。',
  },
});

export const shell = translated({
  en: {
    skip: 'Skip to content',
    menu: 'Open the menu',
    navigation: 'Workspace',
    conversations: 'Conversations',
    noConversations: 'None yet.',
    reconnecting: 'Reconnecting…',
  },
  zh: {
    skip: '跳到正文',
    menu: '打开菜单',
    navigation: '工作区',
    conversations: '对话',
    noConversations: '还没有对话。',
    reconnecting: '正在重新连接…',
  },
});
