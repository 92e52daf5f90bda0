import type { Task } from '@waggle/contracts';
import { plain } from '@waggle/models';
import { findingsOf } from './progress.js';
import { listed } from './prompts.js';

const en = {
  findings: 'Findings',
  disagreements: 'Disagreements between sources',
  gaps: 'Gaps',
  notCompared: 'The sources were not compared, because no language model wrote this report.',
  noGaps: 'Every step found a source.',
  nothing: 'No step found a source.',
  noSource: (question: string) => `No source was found for: ${question}`,
  unfinished: '**Steps that did not finish**',
};

const zh: typeof en = {
  findings: '发现',
  disagreements: '来源之间的分歧',
  gaps: '不足之处',
  notCompared: '本报告不是由语言模型撰写的，因此没有比较各个来源。',
  noGaps: '每一步都找到了来源。',
  nothing: '没有任何一步找到来源。',
  noSource: (question) => `没有找到来源：${question}`,
  unfinished: '**未完成的步骤**',
};

const TITLE_CHARS = 200;

function wordsFor(question: string): typeof en {
  return /\p{Script=Han}/u.test(question) ? zh : en;
}

function line(text: string): string {
  return plain(text.replace(/\s+/g, ' ').slice(0, TITLE_CHARS).toWellFormed());
}

/** The findings as the steps gave them, for when no model can write the report. */
export function plainReport(question: string, plan: Task[], missing: string[]): string {
  const say = wordsFor(question);
  const done = plan.filter(({ status }) => status === 'COMPLETED');
  const sourced = done.filter(({ sources }) => sources?.length);
  const found = sourced.flatMap((task) =>
    task.goal === question ? findingsOf(task) : [`### ${line(task.goal)}`, findingsOf(task)],
  );
  const answered = new Set(sourced.map(({ goal }) => goal));
  const open = new Set(done.flatMap(({ goal }) => (answered.has(goal) ? [] : line(goal))));
  const gaps = listed([...[...open].map(say.noSource), ...missing.map(line)]);
  return [
    `# ${line(question)}`,
    `## ${say.findings}`,
    ...(found.length > 0 ? found : [say.nothing]),
    `## ${say.disagreements}`,
    say.notCompared,
    `## ${say.gaps}`,
    gaps || (done.length === plan.length ? say.noGaps : ''),
  ]
    .join('\n\n')
    .trimEnd();
}

/** Waggle names these itself, so that no report can pass over them. */
export function unfinishedSteps(question: string, plan: Task[]): string {
  const unmet = plan.filter(({ status }) => status !== 'COMPLETED');
  if (unmet.length === 0) return '';
  const lines = unmet.map(({ goal, error = '' }) => `${line(goal)} (${line(error)})`);
  return `\n\n${wordsFor(question).unfinished}\n\n${listed(lines)}`;
}
