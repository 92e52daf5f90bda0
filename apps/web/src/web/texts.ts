import { translated } from '../i18n/translated.js';

export const web = translated({
  en: {
    title: 'Web',
    search: 'Web search',
    modes: { AUTO: 'Auto', FORCE: 'Search first', OFF: 'No web' },
    modesAbout: {
      AUTO: 'The agent searches when it sees a need.',
      FORCE: 'Your message goes to the search engines before the answer.',
      OFF: 'Nothing is searched for, and no page is opened.',
    },
    engines: 'Search engines',
    enginesAbout:
      'Every query goes to each engine in use, from every workspace. Without one, agents cannot search.',
    inUse: 'In use',
    leftOut: 'Left out by WAGGLE_SEARCH_PROVIDERS',
    notConnected: 'Not connected',
    connect: 'Connect',
    removeAbout: 'Agents will no longer search with {{label}}, and any key of it is deleted.',
    keyKept: 'Leave it blank to keep the stored key. For another base URL, enter it again.',
    answered: 'The engine answered in {{time}}.',
    options: {
      workspace: 'Workspace',
      serviceId: 'Service id',
      queryRewrite: 'Rewrite queries',
      contentType: 'Content of results',
    },
    hosts: 'Private hosts',
    hostsAbout:
      'Agents open pages on the public internet only. Once you allow a private host, everyone on this instance can read it through them.',
    host: 'Host',
    hostHint: 'Such as wiki.example.com, wiki.example.com:8080, *.example.com or 10.0.0.0/8.',
    allow: 'Allow',
    disallowAbout: 'Agents will no longer reach private addresses under {{host}}.',
  },
  zh: {
    title: '联网',
    search: '网络搜索',
    modes: { AUTO: '自动', FORCE: '先搜索', OFF: '不联网' },
    modesAbout: {
      AUTO: '智能体认为需要时才搜索。',
      FORCE: '回答之前，先把你的消息发给搜索引擎。',
      OFF: '不搜索，也不打开任何网页。',
    },
    engines: '搜索引擎',
    enginesAbout: '所有工作区的每条查询都会发给每个使用中的引擎。没有引擎时，智能体无法搜索。',
    inUse: '使用中',
    leftOut: '未列入 WAGGLE_SEARCH_PROVIDERS',
    notConnected: '未连接',
    connect: '连接',
    removeAbout: '智能体将不再使用 {{label}} 搜索，其密钥也会被删除。',
    keyKept: '留空则保留已保存的密钥。更换基础 URL 时需要重新输入。',
    answered: '引擎在 {{time}} 内作出了响应。',
    options: {
      workspace: '工作空间',
      serviceId: '服务 ID',
      queryRewrite: '改写查询',
      contentType: '结果内容',
    },
    hosts: '内网主机',
    hostsAbout:
      '智能体只会打开公网上的网页。允许某个内网主机后，本实例的所有人都能通过智能体读取它。',
    host: '主机',
    hostHint: '例如 wiki.example.com、wiki.example.com:8080、*.example.com 或 10.0.0.0/8。',
    allow: '允许',
    disallowAbout: '智能体将无法再访问 {{host}} 下的内网地址。',
  },
});
