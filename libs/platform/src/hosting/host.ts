import 'reflect-metadata';
import {
  Module,
  type INestApplicationContext,
  type LoggerService,
  type Type,
} from '@nestjs/common';
import { NestFactory } from '@nestjs/core';
import { Transport, type NatsOptions } from '@nestjs/microservices';
import { natsOptions } from '../bus/connection.js';
import { Log } from '../log.js';
import type { Settings } from '../settings/index.js';
import { PlatformModule } from './platform.module.js';

/** What each app exports as `service`. */
export interface Service {
  module: Type;
  servesHttp?: boolean;
}

export interface Host {
  app: INestApplicationContext;
  /** Where the gateway listens, if it is among the services. */
  url?: string;
}

@Module({})
class HostModule {}

function nestLogger(log: Log): LoggerService {
  return {
    log: (message: unknown) => log.debug(String(message)),
    warn: (message: unknown) => log.warn(String(message)),
    error: (error: unknown) => log.error('Nest reports an error', { error }),
  };
}

/** Runs any set of services in this process. Stop them with `host.app.close()`. */
export async function hostServices(services: Service[], settings: Settings): Promise<Host> {
  const imports = [PlatformModule.with(settings), ...services.map(({ module }) => module)];
  const root = { module: HostModule, imports };
  const options = { logger: nestLogger(new Log(settings)), abortOnError: false };
  const calls: NatsOptions = {
    transport: Transport.NATS,
    options: { ...natsOptions(settings), queue: 'waggle' },
  };

  if (!services.some(({ servesHttp }) => servesHttp)) {
    const app = await NestFactory.createMicroservice(root, { ...options, ...calls });
    await app.listen();
    return { app };
  }

  const app = await NestFactory.create(root, {
    ...options,
    bodyParser: false,
    forceCloseConnections: true,
  });
  app.connectMicroservice(calls);
  try {
    await app.init();
    await app.startAllMicroservices();
    await app.listen(settings.WAGGLE_PORT, settings.WAGGLE_HOST);
    return { app, url: await app.getUrl() };
  } catch (error) {
    await app.close();
    throw error;
  }
}
