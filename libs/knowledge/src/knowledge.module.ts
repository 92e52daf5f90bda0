import { Module } from '@nestjs/common';
import { Artifacts } from './blocks/artifacts.js';
import { MemoryModule } from './memory/memory.module.js';
import { PassageStore } from './passages/passage-store.js';
import { FileProfiles } from './profiles/file-profiles.js';
import { Packs } from './search/packs.js';
import { Search } from './search/search.js';
import { Sources } from './sources/sources.js';
import { TableStore } from './tables/table-store.js';
import { Attachments } from './uploads/attachments.js';
import { Deletions } from './uploads/deletions.js';
import { Library } from './uploads/library.js';
import { UploadLeases } from './uploads/upload-leases.js';
import { Uploads } from './uploads/uploads.js';

const providers = [
  Artifacts,
  Attachments,
  Deletions,
  FileProfiles,
  Library,
  Packs,
  PassageStore,
  Search,
  Sources,
  TableStore,
  UploadLeases,
  Uploads,
];

@Module({ imports: [MemoryModule], providers, exports: [...providers, MemoryModule] })
export class KnowledgeModule {}
