import { translated } from '../i18n/translated.js';

export const status = translated({
  en: {
    QUEUED: 'Queued',
    PENDING: 'Pending',
    RUNNING: 'Running',
    WAITING: 'Waiting',
    COMPLETED: 'Completed',
    FAILED: 'Failed',
    CANCELLED: 'Stopped',
    SKIPPED: 'Skipped',
  },
  zh: {
    QUEUED: '排队中',
    PENDING: '未开始',
    RUNNING: '运行中',
    WAITING: '等待中',
    COMPLETED: '已完成',
    FAILED: '失败',
    CANCELLED: '已停止',
    SKIPPED: '已跳过',
  },
});

export const progress = translated({
  en: {
    behind: 'Queued behind the current answer',
    working: 'Working…',
    thinking: 'Thinking…',
    writing: 'Writing…',
    using: 'Using {{tools}}…',
    FILES: 'Waiting for files to be read…',
    APPROVAL: 'Waiting for your decision',
    TASKS: 'Working on tasks…',
    MAIL: 'Waiting for other agents…',
    REVIEW: 'Waiting for you to review the plan…',
    BUDGET: 'Waiting for budget…',
    RETRY: 'The model failed. Trying again shortly…',
  },
  zh: {
    behind: '排在当前回答之后',
    working: '处理中…',
    thinking: '思考中…',
    writing: '正在回答…',
    using: '正在使用 {{tools}}…',
    FILES: '等待文件读取完成…',
    APPROVAL: '等待你的决定',
    TASKS: '正在执行任务…',
    MAIL: '等待其他智能体…',
    REVIEW: '等待你审阅计划…',
    BUDGET: '等待预算…',
    RETRY: '模型调用失败，稍后重试…',
  },
});

export const steps = translated({
  en: {
    title: 'Steps',
    mainAgent: 'main agent',
    none: 'No steps yet',
    goal: 'Goal',
    decide: 'Decide',
    tool: 'Tool',
    observe: 'Observe',
    thinking: 'Thinking',
    text: 'What it wrote',
    answer: 'Answer',
    undecided: 'Deciding',
    useTools_one: 'Use a tool',
    useTools_other: 'Use {{count}} tools',
    calls_one: '1 tool call',
    calls_other: '{{count}} tool calls',
    noCalls: 'No tool calls',
    noText: 'The tool returned no text.',
    steered: 'You steered: {{text}}',
    reset: 'A model call failed: {{reason}}',
    compacted: 'Earlier history was shortened to fit the model.',
  },
  zh: {
    title: '步骤',
    mainAgent: '主智能体',
    none: '还没有步骤',
    goal: '目标',
    decide: '决策',
    tool: '工具',
    observe: '观察',
    thinking: '思考过程',
    text: '输出的文字',
    answer: '回答',
    undecided: '正在决定',
    useTools_other: '使用 {{count}} 个工具',
    calls_other: '{{count}} 次工具调用',
    noCalls: '未调用工具',
    noText: '工具没有返回文字。',
    steered: '你的引导：{{text}}',
    reset: '一次模型调用失败：{{reason}}',
    compacted: '较早的历史已压缩，以适应模型的上下文。',
  },
});

export const tasks = translated({
  en: {
    title: 'Tasks',
    needs: 'after {{names}}',
    result: 'Result',
  },
  zh: {
    title: '任务',
    needs: '依赖 {{names}}',
    result: '结果',
  },
});

export const usage = translated({
  en: {
    tokens: '{{input, number}} tokens in, {{output, number}} out',
    estimated: 'estimated',
  },
  zh: {
    tokens: '输入 {{input, number}}，输出 {{output, number}} token',
    estimated: '估算',
  },
});

export const steering = translated({
  en: { unread: 'Not read yet', missed: 'Not read' },
  zh: { unread: '尚未读到', missed: '未读到' },
});
