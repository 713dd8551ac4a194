import { execFileSync } from 'node:child_process'
import { cpSync } from 'node:fs'
import { createRequire } from 'node:module'
import { dirname, join } from 'node:path'

/** Makes the workspace a git repository of real code: the source of dsh-dev itself. */
export function checkOutRealCode(workspace) {
  const platform = dirname(createRequire(import.meta.url).resolve('dsh-dev-platform/package.json'))
  for (const folder of ['home', 'util'])
    cpSync(join(platform, 'src', folder), join(workspace, 'src', folder), { recursive: true })
  execFileSync('git', ['init', '--quiet'], { cwd: workspace })
}
