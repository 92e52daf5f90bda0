import { deflateSync } from 'node:zlib';

const FONTS = `/Font <<
  /Latin << /Type /Font /Subtype /Type1 /BaseFont /Courier >>
  /Chinese << /Type /Font /Subtype /Type0 /BaseFont /STSong-Light /Encoding /UniGB-UCS2-H
    /DescendantFonts [<< /Type /Font /Subtype /CIDFontType0 /BaseFont /STSong-Light /DW 1000
      /FontDescriptor << /Type /FontDescriptor /FontName /STSong-Light /Flags 4 >>
      /CIDSystemInfo << /Registry (Adobe) /Ordering (GB1) /Supplement 4 >> >>] >> >>`;

/** Draws lines downwards from a point. */
export function column(lines: string[], { x = 50, y = 700, size = 10 } = {}) {
  const drawn = lines.map((line, index) => {
    const chinese = /\p{sc=Han}/u.test(line);
    const bytes = chinese ? Buffer.from(line, 'utf16le').swap16() : Buffer.from(line);
    const font = `/${chinese ? 'Chinese' : 'Latin'} ${size} Tf`;
    return `BT ${font} ${x} ${y - index * size * 1.2} Td <${bytes.toString('hex')}> Tj ET\n`;
  });
  return drawn.join('');
}

/** Fills the page with a picture. */
export const SCAN = 'q 612 0 0 792 0 0 cm BI /W 2 /H 2 /CS /G /BPC 8 /F /AHx ID 00ffff00> EI Q';

/** Each page is its drawing commands. `locked` asks for a password that nobody has. */
export function makePdf(pages: string[], { locked = false } = {}) {
  const kids = pages.map((_, index) => `${3 + 2 * index} 0 R`).join(' ');
  const objects = [
    '<< /Type /Catalog /Pages 2 0 R >>',
    `<< /Type /Pages /Kids [${kids}] /Count ${pages.length} /MediaBox [0 0 612 792]
        /Resources << ${FONTS} >> >>`,
    ...pages.flatMap((commands, index) => {
      const stream = deflateSync(commands).toString('latin1');
      return [
        `<< /Type /Page /Parent 2 0 R /Contents ${4 + 2 * index} 0 R >>`,
        `<< /Length ${stream.length} /Filter /FlateDecode >>\nstream\n${stream}\nendstream`,
      ];
    }),
  ];
  let body = '%PDF-1.4\n';
  let table = `xref\n0 ${objects.length + 1}\n0000000000 65535 f \n`;
  for (const [index, object] of objects.entries()) {
    table += `${String(body.length).padStart(10, '0')} 00000 n \n`;
    body += `${index + 1} 0 obj\n${object}\nendobj\n`;
  }
  const key = `<${'ab'.repeat(32)}>`;
  const lock = `/ID [<01> <01>] /Encrypt << /Filter /Standard /V 1 /R 2 /P -4 /O ${key} /U ${key} >>`;
  const trailer = `trailer << /Size ${objects.length + 1} /Root 1 0 R ${locked ? lock : ''} >>`;
  return Buffer.from(`${body}${table}${trailer}\nstartxref\n${body.length}\n%%EOF\n`, 'latin1');
}
