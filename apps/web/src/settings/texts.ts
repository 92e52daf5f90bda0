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

export const password = translated({
  en: {
    title: 'Password',
    about: 'Changing it ends your other sign-ins. API tokens keep working.',
    change: 'Change password',
    current: 'Current password',
    new: 'New password',
    changed: 'Your password is changed, and your other sign-ins have ended.',
  },
  zh: {
    title: '密码',
    about: '修改密码后，你的其他登录会退出。API 令牌不受影响。',
    change: '修改密码',
    current: '当前密码',
    new: '新密码',
    changed: '密码已修改，你的其他登录已退出。',
  },
});

export const signIns = translated({
  en: {
    title: 'Sign-ins',
    about: 'Where you are signed in. End any that you do not know.',
    none: 'You have no sign-ins.',
    device: 'Device',
    address: 'Address',
    since: 'Since',
    current: 'This one',
    end: 'End',
    endAbout: 'Whoever uses this sign-in will need your password again.',
    history: 'History of your account',
  },
  zh: {
    title: '登录设备',
    about: '你当前的所有登录。如有不认识的，请将其退出。',
    none: '当前没有登录。',
    device: '设备',
    address: '地址',
    since: '登录时间',
    current: '当前',
    end: '退出',
    endAbout: '使用此登录的人需要重新输入你的密码。',
    history: '账号活动记录',
  },
});
