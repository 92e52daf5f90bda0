import { Module } from '@nestjs/common';
import { AccessModule } from '@waggle/access';
import { RunsModule } from '@waggle/runs';
import { Shares } from './shares.js';

@Module({ imports: [AccessModule, RunsModule], providers: [Shares], exports: [Shares] })
export class SharingModule {}
