import { t } from 'i18next';
import { Component, type ReactNode } from 'react';
import { Entrance } from '../account/entrance.js';
import { Button } from '../design/button.js';

/** Also met after an upgrade, when an open tab asks for a script of the release before. */
export class CrashBoundary extends Component<{ children: ReactNode }, { crashed: boolean }> {
  override state = { crashed: false };

  static getDerivedStateFromError() {
    return { crashed: true };
  }

  override render() {
    if (!this.state.crashed) return this.props.children;
    return (
      <Entrance title={t('errors.crashTitle')} about={t('errors.crashAbout')}>
        <Button look="primary" onClick={() => location.reload()}>
          {t('errors.reload')}
        </Button>
      </Entrance>
    );
  }
}
