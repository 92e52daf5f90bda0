import { readIntent } from './intent.js';

const nothing = { language: 'en', time: false, paths: [], overview: false, topic: '' };
const zh = { language: 'zh' };

test.each([
  ['What does this paper propose?', { overview: true }],
  ['Please summarise this in three sentences', { overview: true }],
  ['What is the document about?', { overview: true }],
  ['这篇文章讲了什么', { ...zh, overview: true }],
  ['请总结一下这篇论文的主要内容。', { ...zh, overview: true }],
  ['What is in My Notes.txt?', { overview: true, paths: ['My Notes.txt'] }],
  ['阅读docs/a.md', { ...zh, overview: true, paths: ['docs/a.md'] }],
  ['Summarise 指南.md', { overview: true, paths: ['指南.md'] }],
  ['What time is it?', { time: true }],
  ['现在几点了？', { ...zh, time: true }],
  ['What files are there?', { list: '' }],
  ['List the files in policies/', { list: 'policies' }],
  ['有哪些文件？', { ...zh, list: '' }],
  ['Expand on [2] and [3]', { expand: [2, 3] }],
  ['详细说说【2】', { ...zh, expand: [2] }],
  ['Tell me more', { expand: [] }],
  ['Save that as "my notes.md"', { write: 'my notes.md' }],
  [
    'Read the plan, get the time and write summary.md',
    { overview: true, time: true, write: 'summary.md', topic: 'the plan, and' },
  ],
  [
    '阅读指南，获取当前时间，并写入 总结.md',
    { ...zh, overview: true, time: true, write: '总结.md', topic: '指南， ，并' },
  ],
  ['Hello!', {}],
])('%s', (message, expected) => {
  expect(readIntent(message, ['My Notes.txt'])).toEqual({ ...nothing, ...expected });
});

test.each([
  'What time does the office open?',
  'What is the date of the launch?',
  'Which files are needed for a visa?',
  'Why did they create Node.js?',
  'What is the pension contribution?',
  '继续教育有补贴吗？',
  'Why did the empire expand?',
  'What does argv[1] hold?',
  '申请签证需要哪些文件？',
  '请假需要几天？',
])('"%s" is only a question to search for', (message) => {
  expect(readIntent(message, [])).toEqual({
    ...nothing,
    language: expect.any(String),
    topic: message,
  });
});
