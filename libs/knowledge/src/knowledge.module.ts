import { Module } from '@nestjs/common';
import { Attachments } from './uploads/attachments.js';

const providers = [Attachments];

@Module({ providers, exports: providers })
export class KnowledgeModule {}
