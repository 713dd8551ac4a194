import { spawnSync } from 'node:child_process'
import { dirname, join, relative } from 'node:path'
import ignore from 'ignore'
import { unlessBroken } from '../util/errors.ts'
import { readText, withoutBom } from '../util/files.ts'
import { isInside, repositoryAround } from '../util/paths.ts'

/** Nothing where git is missing, or fails. */
function git(cwd: string, ...args: string[]): { status: number; stdout: string } | undefined {
  // A git hook sets these for the repository that is being committed to.
  const env = { ...process.env, GIT_DIR: undefined, GIT_WORK_TREE: undefined, GIT_INDEX_FILE: undefined }
  const { status, stdout } = spawnSync('git', args, { cwd, env, encoding: 'utf8', maxBuffer: 2 ** 28 })
  return status === 0 || status === 1 ? { status, stdout } : undefined
}

function listFiles(dir: string, ...flags: string[]): string[] | undefined {
  const listed = git(dir, 'ls-files', '-z', '--exclude-standard', '--exclude=node_modules', ...flags)
  return listed?.stdout.split('\0').flatMap((path) => (path ? join(dir, path).replace(/\/$/, '') : []))
}

/** The repository that a package belongs to. One that ignores the package does not count. */
export function repositoryOf(dir: string): string | undefined {
  const root = repositoryAround(dir)
  return root && git(dir, 'check-ignore', '--quiet', 'package.json')?.status === 1 ? root : undefined
}

/** All that git does not ignore. A submodule, or a link to a folder, is one entry. */
export function repositoryFiles(root: string): string[] | undefined {
  return listFiles(root, '--cached', '--others')
}

/** A test for the paths in `dir` that git ignores now. Outside a repository, the folder's own .gitignore decides. */
export function ignoredIn(dir: string): (path: string) => boolean {
  const listed = repositoryOf(dir) && listFiles(dir, '--others', '--ignored', '--directory')
  if (listed) {
    const ignored = new Set(listed)
    const isIgnored = (path: string): boolean =>
      ignored.has(path) || (path.length > dir.length && isIgnored(dirname(path)))
    return (path) => isIgnored(path.replace(/\/$/, ''))
  }
  const rules = ignore().add(withoutBom(unlessBroken(() => readText(join(dir, '.gitignore'))) ?? ''))
  return (path) => {
    const relativePath = relative(dir, path)
    return (
      relativePath !== '' &&
      isInside(dir, path) &&
      rules.ignores(path.endsWith('/') ? `${relativePath}/` : relativePath)
    )
  }
}
