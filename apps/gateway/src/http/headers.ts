import type { Settings } from '@waggle/platform';
import cors from 'cors';
import type { RequestHandler } from 'express';
import helmet from 'helmet';

/** Never allows credentials, so a listed origin's page cannot read an answer given to the cookie. */
export function crossOriginHeaders(settings: Settings): RequestHandler {
  const listed = settings.WAGGLE_CORS_ORIGINS ?? [];
  const allow = cors({ origin: true, exposedHeaders: ['Content-Disposition'], maxAge: 600 });
  return (request, response, next) => {
    if (listed.includes(request.headers.origin ?? '')) allow(request, response, next);
    else next();
  };
}

/** Leaves out what presumes TLS, which is the business of a proxy in front, if there is one. */
export function securityHeaders(): RequestHandler {
  return helmet({
    contentSecurityPolicy: {
      useDefaults: false,
      directives: {
        defaultSrc: ["'self'"],
        // Dialogs and menus add style elements. A style can load nothing from another host.
        styleSrc: ["'self'", "'unsafe-inline'"],
        imgSrc: ["'self'", 'data:', 'blob:'],
        objectSrc: ["'none'"],
        baseUri: ["'none'"],
        formAction: ["'self'"],
        frameAncestors: ["'none'"],
      },
    },
    referrerPolicy: { policy: 'same-origin' },
    xFrameOptions: { action: 'deny' },
    strictTransportSecurity: false,
    crossOriginOpenerPolicy: false,
    originAgentCluster: false,
  });
}
