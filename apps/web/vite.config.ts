import tailwindcss from '@tailwindcss/vite';
import react from '@vitejs/plugin-react';
import { defineConfig } from 'vite';

const server = 'http://127.0.0.1:4680';

export default defineConfig({
  plugins: [react(), tailwindcss()],
  server: { proxy: { '/trpc': { target: server, ws: true }, '/api': server } },
  // Inlined assets are data: addresses, which the server's content security policy need not allow.
  build: { assetsInlineLimit: 0, emptyOutDir: true, modulePreload: { polyfill: false } },
});
