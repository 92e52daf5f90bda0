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
    connect:
      'To connect a language model, set <code>OPENAI_API_KEY</code>, <code>OPENAI_BASE_URL</code> and <code>WAGGLE_MODEL</code>, or just <code>DEEPSEEK_API_KEY</code>, in <code>.env</code> and restart Waggle.',
    noRouter: 'No router service is running. Messages are kept, and answered once it starts.',
  },
  zh: {
    offline: '你正在使用离线模型。它不是语言模型，只会按固定规则检索并引用你的文件。',
    offlineBrief: '当前是离线模型，不是语言模型。如何接入',
    connect:
      '要接入语言模型，请在 <code>.env</code> 中设置 <code>OPENAI_API_KEY</code>、<code>OPENAI_BASE_URL</code> 和 <code>WAGGLE_MODEL</code>，或只设置 <code>DEEPSEEK_API_KEY</code>，然后重启 Waggle。',
    noRouter: 'router 服务没有运行。消息会被保留，待它启动后再回答。',
  },
});
