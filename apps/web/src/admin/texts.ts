import { translated } from '../i18n/translated.js';

export const admin = translated({
  en: {
    workspace: 'Admin',
    team: 'Team',
    instance: 'Instance',
    closedTitle: 'This page is not open to you',
    closedAbout: 'It does not exist, or it needs another role. An admin can give you one.',
  },
  zh: {
    workspace: '管理',
    team: '团队',
    instance: '实例',
    closedTitle: '你无法访问此页面',
    closedAbout: '该页面不存在，或需要其他角色。可以请管理员为你调整角色。',
  },
});
