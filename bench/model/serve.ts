// The scripted model has a process of its own, so that it never waits for the load generator.
import { startMockProvider } from '@waggle/testing';
import { followScript } from './script.js';

const provider = await startMockProvider({ respond: followScript, record: false });
process.on('disconnect', () => process.exit());
process.send?.(provider.env);
