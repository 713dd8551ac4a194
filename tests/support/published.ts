import { execFileSync } from 'node:child_process'
import { join } from 'node:path'
import { sharedCaches, tempDir } from './machine.ts'

/** A package as it was published, unpacked. */
export function publishedPackage(spec) {
  const dir = tempDir()
  const options = { cwd: dir, encoding: 'utf8', env: { ...process.env, ...sharedCaches } }
  execFileSync(
    'tar',
    ['-xzf', execFileSync('npm', ['pack', '--silent', '--prefer-offline', spec], options).trim()],
    options,
  )
  return join(dir, 'package')
}
