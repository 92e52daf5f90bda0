import { ApolloProvider } from '@apollo/client/react';
import { StrictMode, Suspense } from 'react';
import { createRoot } from 'react-dom/client';
import { BrowserRouter } from 'react-router';
import { client } from './api/client.js';
import { Boundary } from './design/boundary.js';
import './design/theme.css';
import { startTranslating } from './i18n/language.js';
import { AppRoutes } from './routes.js';
import { applyTheme, storedTheme } from './settings/theme.js';
import { CrashPage } from './shell/crash-page.js';

applyTheme(storedTheme());
startTranslating();

createRoot(document.getElementById('root') as HTMLElement).render(
  <StrictMode>
    <Boundary fallback={<CrashPage />}>
      <ApolloProvider client={client}>
        <BrowserRouter>
          <Suspense>
            <AppRoutes />
          </Suspense>
        </BrowserRouter>
      </ApolloProvider>
    </Boundary>
  </StrictMode>,
);
