import { Catalogs, ORIGINS } from './catalog.js';
import { Programs } from './programs.js';
import { Transformer } from './rows/transformer.js';

export { SkillsController } from './skills.controller.js';
export const skillProviders = [...ORIGINS, Catalogs, Programs, Transformer];
