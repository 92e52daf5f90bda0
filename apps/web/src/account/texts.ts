import { translated } from '../i18n/translated.js';

export const setup = translated({
  en: {
    title: 'Welcome to Waggle',
    about: 'Create the first account. It will be the admin of this instance.',
    submit: 'Create account',
    linkTitle: 'Open the set-up link',
    linkAbout:
      'Waggle has no account yet. The terminal that started it shows a link like this one, with a code at its end. If you have lost it, start Waggle again.',
    doneTitle: 'Waggle is already set up',
    doneAbout: 'The set-up link works only once. Sign in with the account that it created.',
  },
  zh: {
    title: '欢迎使用 Waggle',
    about: '创建第一个账号，它将成为本实例的管理员。',
    submit: '创建账号',
    linkTitle: '请打开初始化链接',
    linkAbout:
      'Waggle 还没有账号。启动它的终端里有一个类似下面的链接，末尾带有一串代码。如果找不到了，请重新启动 Waggle。',
    doneTitle: 'Waggle 已完成初始化',
    doneAbout: '初始化链接只能使用一次。请用它创建的账号登录。',
  },
});

export const account = translated({
  en: {
    username: 'Username',
    password: 'Password',
    signIn: 'Sign in',
    signInTitle: 'Sign in to Waggle',
    signOut: 'Sign out',
    signedInAs: 'Signed in as {{name}}',
  },
  zh: {
    username: '用户名',
    password: '密码',
    signIn: '登录',
    signInTitle: '登录 Waggle',
    signOut: '退出登录',
    signedInAs: '当前账号：{{name}}',
  },
});
