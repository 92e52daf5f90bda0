import { Check, Copy } from 'lucide-react';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import { IconButton } from './button.js';

export function CopyButton({ text }: { text: string }) {
  const { t } = useTranslation();
  const [copied, setCopied] = useState(false);
  // Browsers give no clipboard to a page that another machine serves over plain HTTP.
  if (!isSecureContext) return null;
  return (
    <IconButton
      icon={copied ? Check : Copy}
      label={t(copied ? 'common.copied' : 'common.copy')}
      onClick={() => void navigator.clipboard.writeText(text).then(() => setCopied(true))}
      onBlur={() => setCopied(false)}
    />
  );
}
