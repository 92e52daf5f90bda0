import { FileText } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import type { FileFactsFragment } from '../generated/graphql.js';
import { useSession } from '../shell/session.js';
import { FileFacts, FileStatusBadge } from './file-facts.js';

export function FileList<File extends FileFactsFragment>(props: {
  label: string;
  files: File[];
  nameOf: (file: File) => string;
  badge?: (file: File) => ReactNode;
}) {
  const { paths } = useSession();
  return (
    <ul aria-label={props.label} className="card divide-y overflow-hidden empty:hidden">
      {props.files.map((file) => (
        <li key={file.id}>
          <Link
            to={paths.file(file.id)}
            className="flex items-center gap-3 px-4 py-2.5 -outline-offset-2 hover:bg-sunken"
          >
            <FileText className="text-muted" />
            <span className="min-w-0 flex-1">
              <span className="block truncate font-medium">{props.nameOf(file)}</span>
              <FileFacts file={file} />
            </span>
            {props.badge?.(file)}
            <FileStatusBadge file={file} />
          </Link>
        </li>
      ))}
    </ul>
  );
}
