import { Module } from '@nestjs/common';
import { SkillsModule } from '@waggle/skills';
import { SkillEditorResolver } from './skill-editor.resolver.js';
import { SkillUploadsController } from './skill-uploads.controller.js';
import { SkillsResolver } from './skills.resolver.js';

@Module({
  imports: [SkillsModule],
  controllers: [SkillUploadsController],
  providers: [SkillsResolver, SkillEditorResolver],
})
export class SkillsApiModule {}
