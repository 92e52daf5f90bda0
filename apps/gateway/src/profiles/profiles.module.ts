import { Module } from '@nestjs/common';
import { AccessModule } from '@waggle/access';
import { ModelDirectoryModule } from '@waggle/models';
import { ProfileEditorResolver } from './profile-editor.resolver.js';
import { ProfilesResolver } from './profiles.resolver.js';

@Module({
  imports: [AccessModule, ModelDirectoryModule],
  providers: [ProfileEditorResolver, ProfilesResolver],
})
export class ProfilesModule {}
