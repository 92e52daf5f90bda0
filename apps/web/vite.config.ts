import tailwind from '@tailwindcss/vite';
import react from '@vitejs/plugin-react';
import { defineConfig } from 'vite';

export default defineConfig({
  plugins: [react(), tailwind()],
  cacheDir: '../../.tmp/vite',
  build: {
    outDir: '../../dist/web',
    emptyOutDir: true,
    // The Content-Security-Policy allows no fonts from data: URLs.
    assetsInlineLimit: 0,
    // In kB. Vega is the one large chunk, and only a page with a chart loads it.
    chunkSizeWarningLimit: 900,
    rolldownOptions: {
      // Libraries carry React's directives, which mean nothing in a bundle for the browser.
      checks: { moduleLevelDirective: false },
      output: {
        // Pages load on demand. These load in parallel, and stay cached when only Waggle changes.
        codeSplitting: {
          groups: [
            { name: 'react', test: /node_modules\/(react|react-dom|react-router|scheduler)\// },
            { name: 'apollo', test: /node_modules\/(@apollo|graphql|graphql-ws|rxjs)\// },
          ],
        },
      },
    },
  },
});
