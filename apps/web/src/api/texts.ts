import { translated } from '../i18n/translated.js';

export const errors = translated({
  en: {
    unreachable: 'Waggle cannot be reached. Check your connection, and that it is running.',
    status: 'The server answered with status {{status}}. Try again in a moment.',
    notFoundTitle: 'There is nothing here',
    notFoundAbout: 'This page does not exist, or it belongs to a workspace that you are not in.',
    goHome: 'Go to your workspace',
    crashTitle: 'This page stopped working',
    crashAbout: 'Reload it to carry on. Your runs continue on the server.',
    reload: 'Reload',
  },
  zh: {
    unreachable: '无法连接到 Waggle。请检查网络，并确认它正在运行。',
    status: '服务器返回了状态码 {{status}}，请稍后重试。',
    notFoundTitle: '这里没有内容',
    notFoundAbout: '该页面不存在，或属于你未加入的工作区。',
    goHome: '回到工作区',
    crashTitle: '页面出错了',
    crashAbout: '重新加载即可继续。你的运行仍在服务器上进行。',
    reload: '重新加载',
  },
});
