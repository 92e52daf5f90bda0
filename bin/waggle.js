#!/usr/bin/env node
await import(new URL('../dist/server/waggle.js', import.meta.url).href);
