import { translated } from '../i18n/translated.js';

export const search = translated({
  en: {
    title: 'Search',
    box: 'Search conversations and files',
    emptyTitle: 'Find what was said or filed',
    emptyAbout:
      'This covers your conversations, those shared with you, their files, and the library.',
    conversations: 'Conversations',
    noTurns: 'No message or answer holds all of these words.',
    shared: 'Shared with you',
    passages: 'Passages',
    noPassages: 'No passage holds any of these words.',
  },
  zh: {
    title: '搜索',
    box: '搜索对话和文件',
    emptyTitle: '查找说过的话和存过的文件',
    emptyAbout: '范围包括你的对话、共享给你的对话、其中的文件以及资料库。',
    conversations: '对话',
    noTurns: '没有消息或回答包含所有这些词。',
    shared: '与你共享',
    passages: '段落',
    noPassages: '没有段落包含这些词。',
  },
});
