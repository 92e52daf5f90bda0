import { translated } from '../i18n/translated.js';

export const plugins = translated({
  en: {
    title: 'Plugins',
    about: 'A plugin brings skills, agents and MCP servers in one folder. Packs grant it to jobs.',
    none: 'No plugin yet',
    noneAbout: "Install a folder or a zip in the layout of Claude Code's plugins.",
    install: 'Install plugin',
    installAbout: 'It holds any of skills/, agents/ and .mcp.json.',
    update: 'Update',
    updateAbout:
      'This replaces the plugin of the same name. Parts that have not changed keep your edits and secrets.',
    trust:
      'An MCP server that is a command starts at once, outside any sandbox. Such a plugin needs an instance admin who trusts it.',
    chooseFolder: 'Choose a folder',
    chooseZip: 'Choose a zip',
    installed: 'Installed {{time}}',
    runsCommands: 'It runs commands, so instance admins manage it.',
    removeAbout:
      'This removes “{{name}}” with its skills, MCP servers and their secrets. Its agents are archived.',
    skills: 'Skills',
    agents: 'Agents',
    unused: 'Not used',
    howToGrant: 'To grant it, allow plugin:{{name}} in a pack of the job.',
  },
  zh: {
    title: '插件',
    about: '插件用一个文件夹带来技能、智能体和 MCP 服务器，再由能力包授予岗位。',
    none: '还没有插件',
    noneAbout: '安装一个符合 Claude Code 插件结构的文件夹或 zip。',
    install: '安装插件',
    installAbout: '它包含 skills/、agents/ 和 .mcp.json 中的任意几项。',
    update: '更新',
    updateAbout: '这将替换同名插件。未变更的部分会保留你的修改和密钥。',
    trust: '以命令运行的 MCP 服务器会立即在沙箱之外启动。这类插件需要由信任它的实例管理员安装。',
    chooseFolder: '选择文件夹',
    chooseZip: '选择 zip',
    installed: '安装于 {{time}}',
    runsCommands: '它会运行命令，因此由实例管理员管理。',
    removeAbout: '这将移除“{{name}}”及其技能、MCP 服务器和密钥。它的智能体会被归档。',
    skills: '技能',
    agents: '智能体',
    unused: '未使用',
    howToGrant: '要授予它，请在岗位的能力包中允许 plugin:{{name}}。',
  },
});
