import { translated } from '../i18n/translated.js';

export const roles = translated({
  en: {
    ADMIN: 'Admin',
    MEMBER: 'Member',
    VIEWER: 'Viewer',
    about: {
      ADMIN: 'Also manages people, agents and capabilities.',
      MEMBER: 'Talks to the agents of their jobs.',
      VIEWER: 'Reads what is shared with them, and runs nothing.',
    },
  },
  zh: {
    ADMIN: '管理员',
    MEMBER: '成员',
    VIEWER: '查看者',
    about: {
      ADMIN: '还可以管理人员、智能体和能力。',
      MEMBER: '可以与自己岗位的智能体对话。',
      VIEWER: '只能查看分享给自己的内容，不能运行任何任务。',
    },
  },
});

export const members = translated({
  en: {
    title: 'Members',
    about: 'Everyone in “{{name}}”.',
    role: 'Role',
    jobs: 'Jobs',
    jobsHint: 'They can use only the agents of these jobs. The default agent needs “general”.',
    you: 'You',
    edit: 'Edit',
    save: 'Save',
    remove: 'Remove',
    removeAbout: '{{name}} loses access to this workspace at once, and their runs here stop.',
  },
  zh: {
    title: '成员',
    about: '“{{name}}”中的所有人。',
    role: '角色',
    jobs: '岗位',
    jobsHint: '只能使用这些岗位的智能体。默认智能体需要“general”岗位。',
    you: '你',
    edit: '编辑',
    save: '保存',
    remove: '移除',
    removeAbout: '{{name}} 将立即失去此工作区的访问权限，其在这里的运行也会停止。',
  },
});

export const invitations = translated({
  en: {
    title: 'Invitations',
    about: 'Links that still admit people to this workspace.',
    none: 'No invitation is open.',
    new: 'Invite',
    note: 'Note',
    noteHint: 'Optional. Say whom it is for; only admins see this.',
    lasts: 'Lasts',
    days_one: '{{count}} day',
    days_other: '{{count}} days',
    maxUses: 'People',
    create: 'Create link',
    shownOnce:
      'Send this link now; it will not be shown again. Anyone who has it can join until {{time}}.',
    used: 'Used',
    by: 'From',
    expires: 'Expires',
    revoke: 'Revoke',
    revokeAbout: 'The link will stop working. Those who have joined with it stay.',
  },
  zh: {
    title: '邀请',
    about: '仍可用于加入此工作区的链接。',
    none: '没有有效的邀请。',
    new: '邀请',
    note: '备注',
    noteHint: '选填。写明邀请对象，仅管理员可见。',
    lasts: '有效期',
    days_other: '{{count}} 天',
    maxUses: '人数',
    create: '生成链接',
    shownOnce: '请立即发送此链接，它不会再次显示。{{time}} 之前，持有链接的人都可以加入。',
    used: '已使用',
    by: '邀请人',
    expires: '到期时间',
    revoke: '撤销',
    revokeAbout: '该链接将失效。已经通过它加入的人不受影响。',
  },
});

export const general = translated({
  en: {
    title: 'General',
    rename: 'Rename the workspace',
    renameAbout: 'Everyone in it sees the new name.',
    leaveTitle: 'Leave the workspace',
    leaveAbout: 'Your runs stop. Your conversations are kept, in case you are invited again.',
    leave: 'Leave',
    leaveConfirm: 'You will need a new invitation to come back to “{{name}}”.',
  },
  zh: {
    title: '常规',
    rename: '重命名工作区',
    renameAbout: '工作区里的所有人都会看到新名称。',
    leaveTitle: '退出工作区',
    leaveAbout: '你的运行会停止。对话会保留，再次受邀后仍可查看。',
    leave: '退出',
    leaveConfirm: '退出后需要新的邀请才能回到“{{name}}”。',
  },
});

export const users = translated({
  en: {
    title: 'Users',
    about: 'Every account of this instance. To add someone, invite them to a workspace.',
    search: 'Search by name',
    none: 'Nobody was found.',
    admin: 'Instance admin',
    user: 'User',
    disabled: 'Disabled',
    promote: 'Make admin',
    promoteAbout:
      '{{name}} will manage all accounts and providers, can reset any password, and can enter any workspace.',
    demote: 'Unmake admin',
    demoteAbout: '{{name}} will no longer manage this instance, and keeps their workspaces.',
    disable: 'Disable',
    disableAbout:
      '{{name}} is signed out everywhere. Their runs and invitations end, and their API tokens stop working.',
    enable: 'Enable',
    enableAbout: '{{name}} can sign in again, and their API tokens work again.',
    reset: 'Reset password',
    resetAbout:
      'You get a link with which {{name}} chooses a new password. The old one works until then.',
    resetShown:
      'Send this link to {{name}} alone: whoever opens it gets the account. It works once, until {{time}}.',
  },
  zh: {
    title: '用户',
    about: '本实例的所有账号。要添加新用户，请邀请对方加入某个工作区。',
    search: '按用户名搜索',
    none: '没有找到任何人。',
    admin: '实例管理员',
    user: '普通用户',
    disabled: '已停用',
    promote: '设为管理员',
    promoteAbout: '{{name}} 将可以管理所有账号和模型服务商、重置任何人的密码，并进入任何工作区。',
    demote: '取消管理员',
    demoteAbout: '{{name}} 将不再管理本实例，但仍留在原有的工作区。',
    disable: '停用',
    disableAbout: '{{name}} 的所有登录都会退出，其运行和邀请会终止，API 令牌也将无法使用。',
    enable: '启用',
    enableAbout: '{{name}} 可以重新登录，其 API 令牌也会恢复。',
    reset: '重置密码',
    resetAbout: '你会得到一个链接，{{name}} 可用它设置新密码。在此之前旧密码仍然有效。',
    resetShown:
      '请只把链接发给 {{name}}：打开它的人就能得到该账号。链接只能使用一次，{{time}} 到期。',
  },
});

export const workspaces = translated({
  en: {
    title: 'Workspaces',
    about: 'Every workspace of this instance. You see inside only those that you are in.',
    none: 'There are no workspaces.',
    admins: 'Admins',
    noAdmin: 'None enabled',
    add: 'Add someone',
    addHint: 'Any account, your own included. The workspace’s audit log will show it.',
  },
  zh: {
    title: '工作区',
    about: '本实例的所有工作区。你只能查看自己已加入的工作区的内容。',
    none: '还没有工作区。',
    admins: '管理员',
    noAdmin: '均已停用',
    add: '添加成员',
    addHint: '可以是任何账号，包括你自己。此操作会记入该工作区的审计日志。',
  },
});
