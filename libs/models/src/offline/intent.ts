import { terms } from '@waggle/contracts';

export type Language = 'en' | 'zh';

/** What a message asks for. One message can ask for several of these. */
export interface Intent {
  language: Language;
  time: boolean;
  /** The folder to list, where `''` is the top level. */
  list?: string;
  /** The file to create. */
  write?: string;
  /** Sources to say more about. Empty means those of the last answer. */
  expand?: number[];
  /** Files that the message names. */
  paths: string[];
  /** It asks about a file as a whole. */
  overview: boolean;
  /** What is left to search for. With `overview`, it may instead describe a file. */
  topic: string;
}

/** A question comes at the start or the end of a long message, and a query must be short. */
const LONGEST_QUESTION = 600;
const MAX_PATHS = 5;

function anyOf(...patterns: RegExp[]): RegExp {
  return new RegExp(patterns.map(({ source }) => source).join('|'), 'giu');
}

/** Where a verb is an order, and not part of a question. */
const COMMAND = String.raw`(?<=(?:^|[,.;:?!]|\b(?:and|then|now|please|(?:can|could|would|will) you)) ?)\b`;
const NAME = String.raw`(?:["“'\x60](?<quoted>[^"”'\x60\n]+\.\w{1,8})["”'\x60]|(?<bare>[\p{L}\p{N}_./-]+\.[a-z]\w{0,7}))`;
const WRITE = new RegExp(
  String.raw`(?:${COMMAND}(?:write|save|create)\b(?:(?<what> [\w ]{0,80}?)?? (?:to|in|into|as|called|named))?(?: (?:a |the )?(?:new )?file)? ` +
    String.raw`|(?:写|保存|存|创建|新建|生成)(?:入|到|进|成|为)?(?:一个|一份)?(?:文件)? ?)${NAME}(?:文件)?[中里]?`,
  'iu',
);
const EXTENSION = String.raw`\.(?:md|txt|pdf|[ct]sv|jsonl?|docx?|xlsx?|html?|log|ya?ml|rst)\b`;
/** Chinese has no spaces to end a name, so a name in Latin letters is taken first. */
const LATIN_PATH = new RegExp(String.raw`[\w./\p{sc=Latin}-]+${EXTENSION}`, 'iu');
const ANY_PATH = new RegExp(String.raw`[\p{L}\p{N}_./-]+${EXTENSION}`, 'iu');
const TIME = anyOf(
  /\bwhat (?:time|day|date) is it(?: now| today)?/,
  /\b(?:what(?:['’]s| is)|get|check|tell me|add|note) (?:the )?(?:current |today['’]s )?(?:time|date)(?: and (?:time|date))?(?: now| today)?(?= *(?:[,.;?!]|and\b|then\b|$))/,
  /\b(?:current (?:time|date)|today['’]s date)\b/,
  /(?:获取|查看|查询|看看|记下|告诉我)?(?:一下)?(?:当前|现在)的?(?:时间|日期)/,
  /(?:获取|查看|查询)(?:一下)?(?:时间|日期)|现在是?几点[了钟]?|^几点了|今天是?(?:几月几[号日]|几号|星期几|周几)/,
);
const LIST = new RegExp(
  String.raw`(?:\b(?:what|which) (?:files|documents)(?: are(?: there| available)?| (?:do|can) (?:i|you|we) (?:have|see|read))` +
    String.raw`|\b(?:list|show)(?: me)?(?: all)?(?: the| my)? (?:files|documents)|^ls\b)` +
    String.raw`(?: here| in (?:the |my |this )?(?:workspace|folder|(?<bare>[\p{L}\p{N}_./-]*[\p{L}\p{N}])\/?(?: folder)?))?(?= *(?:[,.;?!]|and\b|then\b|$))` +
    String.raw`|(?:这里|工作区|文件夹|目录)?[里中下]?都?(?:有(?:哪些|什么)|列出(?:所有|全部)?的?)(?:文件|文档)(?!\p{sc=Han})`,
  'iu',
);
const CITATION = /(?<!\w)[[【［](\d{1,6})[\]】］]/g;
const MORE = anyOf(
  new RegExp(String.raw`${COMMAND}(?:expand|elaborate|go on|continue)\b`),
  /\b(?:tell me more|say more|more details?)\b/,
  /(?:展开|详细|继续|多说)+(?=[说讲]|解释|介绍|一[下点]|\P{sc=Han}|$)/u,
);
const FILE_NOUN = anyOf(
  /\b(?:this|these|that|the|my|both) (?:attached |uploaded )?(?:paper|article|document|doc|file|pdf|text|attachment|upload)s?\b/,
  /\b(?:this|attached) (?:report|study|book|(?:blog )?post|page|essay|memo|letter)\b/,
  /(?:这些|这[篇个份本]?|该|本|上传的)(?:文章|论文|文件|文档|报告|附件|资料|pdf)[中里]?|本文|附件/,
);
const OVERVIEW = anyOf(
  /\b(?:summari[sz]e|summary|overview|gist|tl;?dr|sum up|propos(?:es?|ed)|says?|describe|explain)\b/,
  new RegExp(String.raw`${COMMAND}(?:read|open)\b`),
  /\b(?:main|key) (?:idea|point|finding|contribution|takeaway|topic)s?\b|\b(?:the|its) contributions?\b(?! \w)/,
  /\babout(?=[ ?.!]*$)|\bwhat(?:['’]s| is) (?:in\b|this(?=[ ?.!]*$))/,
  /总结|概括|概述|摘要|简介|阅读|读取|读一?[下读]|打开|介绍了?|提出了?|主旨|大意|要点/,
  /[讲说写](?:了些?|的是|述了)?(?:什么|啥)|(?:主要|核心)的?(?:内容|观点|贡献|思想)|关于什么/,
);
/** Words that add nothing once the request is known. */
const FILLER = anyOf(
  /\b(?:tell|give|brief(?:ly)?|short(?:ly)?|quick(?:ly)?|please|thanks?|hello|hi|hey)\b/,
  /\b(?:the (?:answer|result)s?|everything)\b/,
  /\bin (?:a few|one|two|three|\d+) (?:word|sentence|bullet|point)s?\b/,
  /(?<!\p{sc=Han})请[问你]?(?!假|求)|帮我|告诉我|一下|简要|(?<!\p{sc=Han})(?:简单|然后)|你好|谢谢/u,
);
const GENERAL = anyOf(
  /\b(?:authors?|paper|document|file|contents?|method|approach|idea|new)\b/,
  /文章|论文|文件|文档|作者|主要|内容|方法|说说|讲讲|一点|什么|[的了是把再并和吗呢这它个]/,
);

/** `attached` are the names of uploads, which may hold spaces. */
export function readIntent(message: string, attached: string[]): Intent {
  const half = LONGEST_QUESTION / 2;
  const long = message.length > LONGEST_QUESTION;
  let rest = long ? `${message.slice(0, half)} ${message.slice(-half)}` : message;
  rest = rest.replace(/\s+/g, ' ').trim();

  function take(pattern: RegExp): RegExpMatchArray[] {
    const everywhere = new RegExp(pattern, 'giu');
    const matches = [...rest.matchAll(everywhere)];
    // What is to be written stays, as in "write a summary of the notes to a.md".
    rest = rest.replace(everywhere, pattern === WRITE ? ' $<what> ' : ' ');
    return matches;
  }
  const nameIn = (match?: RegExpMatchArray) =>
    match && (match.groups?.quoted ?? match.groups?.bare ?? '');

  const write = nameIn(take(WRITE)[0]);
  const uploads = attached.filter((name) => name.includes('.') && rest.includes(name));
  for (const name of uploads) rest = rest.replaceAll(name, ' ');
  const language = languageOf(rest);
  const list = nameIn(take(LIST)[0]);
  const time = take(TIME).length > 0;
  const cited = take(CITATION).map((match) => Number(match[1]));
  const more = take(MORE).length > 0;
  const named = take(LATIN_PATH).map(([path]) => path);
  take(FILE_NOUN);
  const overview = take(OVERVIEW).length > 0;
  named.push(...take(ANY_PATH).map(([path]) => path));
  const paths = [...new Set([...uploads, ...named])].slice(0, MAX_PATHS);
  take(FILLER);

  const bare =
    overview || more ? rest.replace(GENERAL, ' ') : rest.replace(/[的把再并和吗呢是]/g, ' ');
  const topic = terms(bare).length > 0 ? rest.replace(/\s+/g, ' ').trim() : '';
  const expand = cited.length > 0 || (more && !topic && !overview) ? cited : undefined;
  return { language, time, list, write, expand, paths, overview, topic };
}

/** A Chinese name in an English question does not make it Chinese, nor the other way round. */
function languageOf(text: string): Language {
  const han = text.match(/\p{sc=Han}/gu)?.length ?? 0;
  const englishGrammar = /\b(?:what|who|how|when|where|why|which|does|is|read|summari[sz]e)\b/i;
  const chineseGrammar = /[的了吗呢？]|什么|怎么|多少|哪/;
  return han > 0 && (chineseGrammar.test(text) || !englishGrammar.test(text)) ? 'zh' : 'en';
}
