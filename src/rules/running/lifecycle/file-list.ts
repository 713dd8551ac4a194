const MOST_LISTED = 3

export function fileList(paths: string[]): string {
  const more = paths.length > MOST_LISTED ? `, and ${paths.length - MOST_LISTED} more` : ''
  return paths.slice(0, MOST_LISTED).join(', ') + more
}
