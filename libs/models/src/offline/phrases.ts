import type { Language } from './intent.js';

/** The words around the quotes. Their arguments are already Markdown. */
const en = {
  matches: (files: string) => `The best match in ${files}:`,
  weakMatches: (files: string) =>
    `I found nothing that clearly answers this. The closest match, in ${files}:`,
  nothing:
    'I found nothing about this in the files. I only match words, so try those that the files would use, in their own language.',
  overview: (file: string) => `Key sentences from the start of ${file}:`,
  more: (file: string) => `More from ${file}:`,
  noMore: (file: string) => `That passage of ${file} holds no more than this:`,
  noSource: (number: number) => `This conversation has no source numbered ${number}.`,
  unreadable: (file: string, why: string) => `I could not read ${file}: ${why}`,
  failed: (why: string) => `A step failed: ${why}`,
  unfinished: 'I could not look this up, because the tools for it were not available.',
  whichFile: 'Name the file that you mean, or attach it.',
  listing: 'The files:',
  time: (time: string) => `The time is ${time}.`,
  wrote: (file: string) => `I wrote this to ${file}.`,
  notWritten: (file: string, why: string) => `I did not write ${file}: ${why}`,
  nothingToWrite: 'I found nothing to put in it.',
  cannotWrite: 'I cannot write files here.',
  bySkill: (skill: string) => `From the skill ${skill}:`,
  sources: 'Sources:',
  help: 'I am not a language model: I search your files and quote them. Attach a file, or ask about one in the workspace.',
};

export type Phrases = typeof en;

const zh: Phrases = {
  matches: (files) => `${files} 中最相关的内容：`,
  weakMatches: (files) => `没有找到能明确回答这个问题的内容。${files} 中最接近的是：`,
  nothing:
    '没有在文件中找到相关内容。我只会按词语匹配，请换用文件里可能出现的词，并使用文件本身的语言。',
  overview: (file) => `${file} 开头部分的要点：`,
  more: (file) => `${file} 中的更多内容：`,
  noMore: (file) => `${file} 的这一段只有这些内容：`,
  noSource: (number) => `本对话中没有编号为 ${number} 的来源。`,
  unreadable: (file, why) => `无法读取 ${file}：${why}`,
  failed: (why) => `有一步失败了：${why}`,
  unfinished: '所需的工具不可用，所以没能查找。',
  whichFile: '请说明是哪个文件，或者把它作为附件上传。',
  listing: '文件如下：',
  time: (time) => `当前时间是 ${time}。`,
  wrote: (file) => `以上内容已写入 ${file}。`,
  notWritten: (file, why) => `没有写入 ${file}：${why}`,
  nothingToWrite: '没有找到可以写入的内容。',
  cannotWrite: '我在这里不能写文件。',
  bySkill: (skill) => `技能 ${skill} 的结果：`,
  sources: '来源：',
  help: '我不是语言模型，只会搜索并引用你的文件。请上传文件，或者就工作区里的文件提问。',
};

export const PHRASES: Record<Language, Phrases> = { en, zh };
