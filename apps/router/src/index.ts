import { Module } from '@nestjs/common';
import { AgentModule } from '@waggle/agent';
import { ModelsModule } from '@waggle/models';
import type { Service } from '@waggle/platform';
import { RunsModule } from '@waggle/runs';
import { ChatController } from './chat.controller.js';
import { ModelsController } from './models.controller.js';
import { ToolsController } from './tools.controller.js';

@Module({
  imports: [AgentModule, ModelsModule, RunsModule],
  controllers: [ChatController, ModelsController, ToolsController],
})
class RouterModule {}

export const service: Service = { module: RouterModule };
