import { Module } from '@nestjs/common';
import { KnowledgeModule } from '@waggle/knowledge';
import { FilesModule } from '../files/files.module.js';
import { TablesResolver } from './tables.resolver.js';

@Module({ imports: [FilesModule, KnowledgeModule], providers: [TablesResolver] })
export class TablesModule {}
