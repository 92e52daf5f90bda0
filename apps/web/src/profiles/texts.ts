import { translated } from '../i18n/translated.js';

export const agent = translated({
  en: {
    label: 'Agent',
    builtIn: 'The built-in agent, for general work',
    choose: 'Choose another agent',
    none: 'No agent for your jobs',
    stamp: '{{name}} · version {{version}}',
  },
  zh: {
    label: '智能体',
    builtIn: '内置智能体，处理通用工作',
    choose: '请另选智能体',
    none: '你的岗位没有可用的智能体',
    stamp: '{{name}} · 版本 {{version}}',
  },
});
