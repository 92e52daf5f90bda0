import type { Type } from '@nestjs/common';
import { QueryTable } from '../tables/query-table.js';
import { ReadPage } from '../web/read-page.js';
import { WebSearchTool } from '../web/web-search.js';
import { CurrentTime } from './current-time.js';
import { ListDir } from './list-dir.js';
import { ReadFile } from './read-file.js';
import { RunCode } from './run-code.js';
import { RunCommand } from './run-command.js';
import { SearchKnowledge } from './search-knowledge.js';
import type { Tool } from './tool.js';
import { WriteFile } from './write-file.js';

/** Every tool, in the order that a model sees them. */
export const TOOLS: Type<Tool>[] = [
  SearchKnowledge,
  ListDir,
  ReadFile,
  QueryTable,
  WriteFile,
  WebSearchTool,
  ReadPage,
  CurrentTime,
  RunCommand,
  RunCode,
];
