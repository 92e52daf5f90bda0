import { translated } from '../i18n/translated.js';

export const turn = translated({
  en: {
    conversation: 'Conversation',
    earlier: 'Show earlier messages',
    showAll: 'Show the whole message',
    continued: 'Continued from an earlier step',
    failed: 'This run failed.',
    stopped: 'Stopped before it was finished.',
    retry: 'Retry',
    withdraw: 'Take out of the queue',
    imported: 'This conversation was imported. You can read and replay it, but not continue it.',
  },
  zh: {
    conversation: '对话',
    earlier: '显示更早的消息',
    showAll: '显示完整消息',
    continued: '从之前的步骤继续',
    failed: '本次运行失败。',
    stopped: '已在完成前停止。',
    retry: '重试',
    withdraw: '取消排队',
    imported: '这是导入的对话，可以阅读和回放，但不能继续。',
  },
});
