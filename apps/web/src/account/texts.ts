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
    passwordHint: 'At least 8 characters.',
    forgot: 'Forgot your password? An admin of this instance can send you a link to reset it.',
    deadLink: 'This link does not work',
    open: 'Open Waggle',
    noWorkspace: 'You have no workspace yet',
    noWorkspaceAbout:
      'You are signed in as {{name}}. Ask an admin of a workspace for an invitation, and open its link.',
  },
  zh: {
    username: '用户名',
    password: '密码',
    signIn: '登录',
    signInTitle: '登录 Waggle',
    signOut: '退出登录',
    signedInAs: '当前账号：{{name}}',
    passwordHint: '至少 8 个字符。',
    forgot: '忘记密码？可以请实例管理员发给你一个重置链接。',
    deadLink: '此链接无效',
    open: '打开 Waggle',
    noWorkspace: '你还没有加入工作区',
    noWorkspaceAbout: '当前账号：{{name}}。请向工作区管理员索取邀请，并打开邀请链接。',
  },
});

export const join = translated({
  en: {
    title: 'Join {{name}}',
    about: '{{invitedBy}} has invited you, with the role {{role}}.',
    newAccount: 'Create account',
    signIn: 'Sign in and join',
    signedIn: 'Join as {{username}}',
    choose: { newAccount: 'Use a new account', signIn: 'I already have an account' },
    dead: 'The invitation is used up, expired or revoked, or its link is incomplete. Ask for a new one.',
  },
  zh: {
    title: '加入 {{name}}',
    about: '{{invitedBy}} 邀请你以{{role}}身份加入。',
    newAccount: '创建账号',
    signIn: '登录并加入',
    signedIn: '以 {{username}} 的身份加入',
    choose: { newAccount: '使用新账号', signIn: '我已有账号' },
    dead: '邀请已用完、过期或被撤销，也可能是链接不完整。请索取新的邀请。',
  },
});

export const register = translated({
  en: {
    title: 'Create an account',
    about: 'You can start working once an admin has invited you to a workspace.',
    closed: 'Registration is closed here. Ask an admin for an invitation.',
  },
  zh: {
    title: '注册账号',
    about: '管理员邀请你加入工作区之后，就可以开始使用了。',
    closed: '本实例未开放注册，请向管理员索取邀请。',
  },
});

export const reset = translated({
  en: {
    title: 'Choose a new password',
    about:
      'For {{name}}. All other sign-ins of this account will end, and its API tokens will be revoked.',
    submit: 'Set password',
    dead: 'It is used, expired or incomplete. Ask an admin of this instance for a new one.',
  },
  zh: {
    title: '设置新密码',
    about: '账号：{{name}}。该账号的其他登录都会退出，API 令牌也会被撤销。',
    submit: '设置密码',
    dead: '链接已使用、已过期或不完整。请向实例管理员索取新的链接。',
  },
});
