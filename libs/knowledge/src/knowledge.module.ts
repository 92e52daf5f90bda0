import { Module } from '@nestjs/common';
import { Artifacts } from './blocks/artifacts.js';
import { MemoryModule } from './memory/memory.module.js';
import { PassageStore } from './passages/passage-store.js';
import { Search } from './search/search.js';
import { Sources } from './sources/sources.js';
import { Attachments } from './uploads/attachments.js';
import { UploadLeases } from './uploads/upload-leases.js';
import { Uploads } from './uploads/uploads.js';

const providers = [Artifacts, Attachments, PassageStore, Search, Sources, UploadLeases, Uploads];

@Module({ imports: [MemoryModule], providers, exports: [...providers, MemoryModule] })
export class KnowledgeModule {}
