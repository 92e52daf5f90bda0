import { translated } from '../i18n/translated.js';

export const settings = translated({
  en: {
    title: 'Settings',
    appearance: 'Appearance',
    appearanceAbout: 'Kept in this browser.',
    language: 'Language',
    theme: 'Theme',
    themes: {
      system: 'System',
      light: 'Light',
      dark: 'Dark',
    },
  },
  zh: {
    title: '设置',
    appearance: '外观',
    appearanceAbout: '仅保存在当前浏览器中。',
    language: '语言',
    theme: '主题',
    themes: {
      system: '跟随系统',
      light: '浅色',
      dark: '深色',
    },
  },
});

export const tokens = translated({
  en: {
    title: 'API tokens',
    about: 'A token lets a script or the command line act as you.',
    none: 'You have no tokens.',
    new: 'New token',
    nameHint: 'Say what will use it, so that you know it later.',
    shownOnce: 'Copy this token now. It will not be shown again.',
    revoke: 'Revoke',
    revokeAbout: 'Whatever uses “{{name}}” will stop working. This cannot be undone.',
  },
  zh: {
    title: 'API 令牌',
    about: '脚本或命令行可以凭令牌以你的身份操作。',
    none: '你还没有令牌。',
    new: '新建令牌',
    nameHint: '写明用途，方便日后辨认。',
    shownOnce: '请立即复制这个令牌，它不会再次显示。',
    revoke: '吊销',
    revokeAbout: '使用“{{name}}”的程序将无法继续工作。此操作无法撤销。',
  },
});
