import { Module } from '@nestjs/common';
import { AccessModule } from '@waggle/access';
import { SkillsModule } from '../workspace-skills.js';
import { InstalledPlugins } from './installed-plugins.js';
import { PluginEditor } from './plugin-editor.js';

const providers = [InstalledPlugins, PluginEditor];

@Module({ imports: [AccessModule, SkillsModule], providers, exports: providers })
export class PluginsModule {}
