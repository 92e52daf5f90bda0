import i18next from 'i18next';
import { initReactI18next } from 'react-i18next';
import * as features from './features.js';

type Features = typeof features;

declare module 'i18next' {
  interface CustomTypeOptions {
    resources: { translation: { [Group in keyof Features]: Features[Group]['en'] } };
  }
}

const KEY = 'waggle.language';

export const LANGUAGES = [
  { value: 'en', label: 'English' },
  { value: 'zh', label: '中文' },
];

function textsIn(language: 'en' | 'zh') {
  const groups = Object.entries(features).map(([name, texts]) => [name, texts[language]] as const);
  return { translation: Object.fromEntries(groups) };
}

export function startTranslating(): void {
  i18next.on('languageChanged', (language) => (document.documentElement.lang = language));
  void i18next.use(initReactI18next).init({
    lng: localStorage.getItem(KEY) ?? (navigator.language.startsWith('zh') ? 'zh' : 'en'),
    fallbackLng: 'en',
    resources: { en: textsIn('en'), zh: textsIn('zh') },
    // React escapes what it renders.
    interpolation: { escapeValue: false },
  });
}

export function chooseLanguage(language: string): void {
  localStorage.setItem(KEY, language);
  void i18next.changeLanguage(language);
}
