import { translated } from '../i18n/translated.js';

export const runs = translated({
  en: {
    title: 'Runs',
    filter: 'Status',
    all: 'Any status',
    emptyTitle: 'No runs yet',
    noMatch: 'No run has this status',
    emptyAbout:
      'Each message that you send starts a run, which you can trace, replay and fork here.',
  },
  zh: {
    title: '运行记录',
    filter: '状态',
    all: '全部状态',
    emptyTitle: '还没有运行记录',
    noMatch: '没有处于该状态的运行',
    emptyAbout: '你发送的每条消息都会启动一次运行，可以在这里追踪、回放和分叉。',
  },
});

export const trace = translated({
  en: {
    title: 'Trace',
    views: 'Views of this run',
    about: 'Each call to the model is one step.',
    step: 'Step {{number}}',
    failedOnly: 'Failures only',
    modelFailed: 'The model failed',
    toolFailed: 'A tool failed',
    noFailures: 'No step failed',
    unfinished: 'This run is not finished, so more steps may follow.',
    refresh: 'Refresh',
    exchange: 'Request and reply',
    request: 'The exact request',
    reply: 'The raw reply',
    noReply: 'No reply arrived.',
  },
  zh: {
    title: '追踪',
    views: '本次运行的视图',
    about: '每次模型调用是一个步骤。',
    step: '第 {{number}} 步',
    failedOnly: '只看失败',
    modelFailed: '模型调用失败',
    toolFailed: '工具调用失败',
    noFailures: '没有失败的步骤',
    unfinished: '本次运行尚未结束，之后可能还有更多步骤。',
    refresh: '刷新',
    exchange: '请求与回复',
    request: '确切的请求',
    reply: '原始回复',
    noReply: '没有收到回复。',
  },
});

export const replay = translated({
  en: {
    title: 'Replay',
    about: 'A recording: no model or tool is called.',
    play: 'Play',
    pause: 'Pause',
    position: 'Position',
  },
  zh: {
    title: '回放',
    about: '这只是记录，不会调用任何模型或工具。',
    play: '播放',
    pause: '暂停',
    position: '进度',
  },
});

export const fork = translated({
  en: {
    action: 'Fork',
    title: 'Fork from this step',
    about:
      'Starts a new conversation with everything before this step. No earlier action runs again, and no approval carries over.',
    message: 'New message (optional)',
    model: 'Another model (optional)',
  },
  zh: {
    action: '分叉',
    title: '从这一步分叉',
    about: '用这一步之前的全部内容开始一个新对话。之前的操作不会重新执行，审批也不会沿用。',
    message: '新消息（可选）',
    model: '换一个模型（可选）',
  },
});

export const transfer = translated({
  en: {
    export: 'Export this run',
    exportAbout:
      'The export holds the whole conversation up to this run, every step, and the contents of the files that were read. Share it only with people who may see those. It holds no credentials.',
    download: 'Download',
    import: 'Import',
    importTitle: 'Import a run',
    file: 'Exported file',
    importAbout: 'It opens read-only: nothing in it can run.',
    imported: 'Imported',
  },
  zh: {
    export: '导出本次运行',
    exportAbout:
      '导出文件包含截至本次运行的整段对话、每个步骤，以及读取过的文件内容。请只分享给有权查看这些内容的人。其中不含任何凭据。',
    download: '下载',
    import: '导入',
    importTitle: '导入运行',
    file: '导出的文件',
    importAbout: '导入后为只读，其中的任何内容都不会执行。',
    imported: '已导入',
  },
});
