import { translated } from '../i18n/translated.js';

export const sharing = translated({
  en: {
    share: 'Share',
    shared: 'Shared',
    title: 'Share this conversation',
    audience: 'Who can read it',
    audiences: {
      nobody: 'Only me',
      people: 'People that I choose',
      workspace: 'Everyone in this workspace',
    },
    about:
      'Readers see all of it, with later messages, traces and files. They cannot write to it, but they keep any fork or export that they make.',
    people: 'People',
    alone: 'Nobody else is in this workspace yet.',
    pickSomeone: 'Tick at least one person, or choose “Only me”.',
    link: 'Once you save, its readers can open this link.',
    formerMember: 'A former member',
    withMe: 'Shared with me',
    overview: 'Overview',
    own: 'Your own',
    nothingYet: 'Nothing is shared with you yet',
    viewer:
      'As a viewer, you read the conversations that others share with you. To ask agents yourself, ask an admin for the role Member.',
    readOnly: '{{owner}} shares this conversation with you to read.',
    fork: 'Fork from a step',
    ended: 'You can no longer read this conversation.',
  },
  zh: {
    share: '共享',
    shared: '已共享',
    title: '共享此对话',
    audience: '谁可以阅读',
    audiences: { nobody: '仅我自己', people: '我指定的人', workspace: '此工作区的所有人' },
    about:
      '读者能看到全部内容，包括之后的消息、追踪记录和文件。他们不能写入，但分叉或导出的副本归他们保留。',
    people: '人员',
    alone: '此工作区还没有其他人。',
    pickSomeone: '请至少勾选一个人，或选择“仅我自己”。',
    link: '保存之后，读者即可打开此链接。',
    formerMember: '已离开的成员',
    withMe: '与我共享',
    overview: '概览',
    own: '你自己的对话',
    nothingYet: '还没有与你共享的内容',
    viewer: '你的角色只能阅读他人共享给你的对话。如需向智能体提问，请让管理员把你设为成员。',
    readOnly: '{{owner}} 与你共享了此对话，仅供阅读。',
    fork: '从某一步分叉',
    ended: '你已无法再阅读此对话。',
  },
});
