import type { Type } from '@nestjs/common';
import { CurrentTime } from './current-time.js';
import type { Tool } from './tool.js';

/** Every tool, in the order that a model sees them. */
export const TOOLS: Type<Tool>[] = [CurrentTime];
