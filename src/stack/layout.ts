import { join } from 'node:path'

/** For a project that is more than one folder: what is mounted, and the plugins in it, by their paths outside. */
export interface Layout {
  folders: string[]
  plugins: string[]
}

export const LAYOUT_VARIABLE = 'DSH_DEV_LAYOUT'

/** Below this, each folder of a layout stands at its own path, so that they find each other as they do outside. */
export function mountOf(folder: string): string {
  return join('/folders', folder)
}
