import { translated } from '../i18n/translated.js';

export const home = translated({
  en: {
    title: 'New conversation',
    greeting: 'What shall we work on?',
    examples: 'Example tasks',
  },
  zh: {
    title: '新对话',
    greeting: '今天要做什么？',
    examples: '示例任务',
  },
});

export const model = translated({
  en: {
    offline:
      'You are using the offline model. It is not a language model: it follows fixed rules to search your files and quote them.',
    offlineBrief: 'Offline model, not a language model. Connect one',
    connect: '<page>Connect a language model</page>, and your next message goes to it.',
    askAdmin: 'An admin of this instance can connect a language model, under Instance > Providers.',
    noRouter: 'No router service is running. Messages are kept, and answered once it starts.',
  },
  zh: {
    offline: '你正在使用离线模型。它不是语言模型，只会按固定规则检索并引用你的文件。',
    offlineBrief: '当前是离线模型，不是语言模型。如何接入',
    connect: '<page>接入语言模型</page>后，下一条消息就会由它回答。',
    askAdmin: '本实例的管理员可以在“实例 > 模型服务商”中接入语言模型。',
    noRouter: 'router 服务没有运行。消息会被保留，待它启动后再回答。',
  },
});
