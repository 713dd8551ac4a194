import { cpSync, existsSync, globSync, statSync } from 'node:fs'
import { join, relative } from 'node:path'
import { withOwnCommand } from '../../../build/package-manager.ts'
import { entryFiles, isOutput } from '../../../project/entries.ts'
import type { Plugin } from '../../../project/plugin.ts'
import { placeOfText } from '../../../report/location.ts'
import type { Place } from '../../../report/place.ts'
import { lastLines } from '../../../report/terminal.ts'
import type { GitInstall } from '../../../rules/package/evidence.ts'
import { linkTo, readText } from '../../../util/files.ts'
import { tempFolder } from '../../../util/temp-folder.ts'
import { type RunResult, run } from '../../../util/process.ts'
import type { Packed } from './pack.ts'

const GIT_SPEC =
  /(?:github|gitlab|bitbucket):[\w.-]+\/|git\+\w+:|git@|https:\/\/(?:github|gitlab|gitee)\.com\/[\w.-]+\/[\w.-]+(?:#\S*)?(?=["'`\s]|$)/

/** Where the README or the manifest tells users to install from git. */
function offerOf({ dir, manifest }: Plugin): Place | undefined {
  for (const file of globSync('[Rr][Ee][Aa][Dd][Mm][Ee]*.md', { cwd: dir }).toSorted()) {
    const lines = (readText(join(dir, file)) ?? '').split('\n')
    const commandAt = (at: number): string => lines[at]?.replace(/\\\r?$/, () => commandAt(at + 1)) ?? ''
    const at = lines.findIndex((_, one) =>
      GIT_SPEC.test(/\bplugin\b.*?\b(?:add|install)\s(.*)/.exec(commandAt(one))?.[1] ?? ''),
    )
    if (at >= 0) return { file, line: at + 1 }
  }
  // A private package is on no registry, so its repository is the only way to it.
  if (manifest.private && manifest.repository) return placeOfText(dir, ['package.json'], '"repository"')
  const namesGit = /"(github:|git\+)/.test(JSON.stringify(manifest.dsh))
  return namesGit ? placeOfText(dir, ['package.json'], '"dsh"') : undefined
}

/** Makes what pnpm makes of the repository, to compare with the tarball. Nothing if there is no repository to try yet. */
export async function tryGitInstall(plugin: Plugin, packed: Packed): Promise<GitInstall[] | undefined> {
  const offer = offerOf(plugin)
  if (!offer) return []
  const git = (...args: string[]): Promise<RunResult> => run(['git', ...args], { cwd: plugin.dir })
  const root = (await git('rev-parse', '--show-toplevel')).stdout.trim()
  const list = async (...flags: string[]): Promise<string[]> =>
    (await git('-C', root, 'ls-files', '-z', ...flags)).stdout
      .split('\0')
      .filter((file) => file && existsSync(join(root, file)))
  const tracked = root ? await list() : []
  const prefix = relative(root, plugin.dir)
  if (!tracked.includes(join(prefix, 'package.json'))) return undefined

  using scratch = tempFolder()
  const copy = join(scratch.path, 'repository')
  // New sources are on their way to a commit. Output has to be in one.
  const added = (await list('--others', '--exclude-standard')).filter(
    (file) => !isOutput(relative(prefix, file), plugin.manifest) && !file.includes('node_modules/'),
  )
  for (const file of [...tracked, ...added]) cpSync(join(root, file), join(copy, file), { recursive: true })
  const clone = join(copy, prefix)
  const scripts = scriptsRunFor(plugin, clone)
  for (const dir of new Set(['', prefix]))
    if (existsSync(join(root, dir, 'node_modules')))
      linkTo(join(root, dir, 'node_modules'), join(copy, dir, 'node_modules'))
  const install: GitInstall = { offer, scripts, isBuilt: false, missing: [], uncommitted: [] }
  const loaded = [...plugin.patchFiles, ...entryFiles(plugin.manifest).values()]
  const writeTimes = (): string =>
    loaded.map((file) => statSync(join(clone, file), { throwIfNoEntry: false })?.ctimeMs).join()
  const asCloned = writeTimes()
  for (const script of scripts) {
    // By npm whatever the project's manager, which might set about the linked node_modules.
    const { ok, output } = await run(['npm', 'run', script], {
      cwd: clone,
      env: { ...withOwnCommand(), pnpm_config_verify_deps_before_run: 'false' },
    })
    if (!ok) return [{ ...install, failedScript: { name: script, output: lastLines(output, 5) } }]
  }
  // A "prepare" may do no more than set up git hooks.
  const isBuilt = writeTimes() !== asCloned
  // Where the output is committed, a chunk that is not would be missed as well.
  const chunks = isBuilt
    ? []
    : packed.files.filter((file) => /\.[cm]?js$/.test(file) && isOutput(file, plugin.manifest))
  const missing = [...new Set([...loaded, ...chunks])].filter((file) => !existsSync(join(clone, file)))
  const hasCommittedOutput = !isBuilt && missing.length === 0 && plugin.manifest.scripts?.build
  const diff = hasCommittedOutput ? await git('diff', '--name-only', '--relative', 'HEAD', '--', ...loaded) : undefined
  return [{ ...install, isBuilt, missing, uncommitted: diff?.stdout.split('\n').filter(Boolean) ?? [] }]
}

/** As pnpm decides it for a package from git. It would run `publish` too, which with the author's keys makes a release. */
function scriptsRunFor({ manifest: { scripts = {}, main = 'index.js' } }: Plugin, clone: string): string[] {
  const beforePublishing = ['prepublish', 'prepack'].filter((script) => scripts[script])
  if (scripts.prepare) return ['prepare', ...beforePublishing]
  return existsSync(join(clone, main)) ? [] : beforePublishing
}
