import { execFileSync } from 'node:child_process'
import { cpSync, existsSync, symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { ROOT, tempDir } from './machine.ts'

/** This checkout's files, as a clone of it would have them. */
export function copyOfCheckout() {
  const dir = join(tempDir(), 'repo')
  const list = ['ls-files', '-z', '--cached', '--others', '--exclude-standard']
  const files = execFileSync('git', list, { cwd: ROOT, encoding: 'utf8' }).split('\0')
  for (const file of files.filter((name) => name && existsSync(join(ROOT, name))))
    cpSync(join(ROOT, file), join(dir, file), { verbatimSymlinks: true })
  return dir
}

/** The tarball of `npm pack`. That builds anew, so it runs in a copy. */
export function platformTarball() {
  const cwd = copyOfCheckout()
  symlinkSync(join(ROOT, 'node_modules'), join(cwd, 'node_modules'))
  return join(cwd, execFileSync('npm', ['pack', '--silent'], { cwd, encoding: 'utf8' }).trim())
}
