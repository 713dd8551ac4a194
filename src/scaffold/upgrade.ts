import { relative } from 'node:path'
import { readCompat } from '../gates/compat/compat.ts'
import { outlineOf, outlineOfChoice } from '../host/api/outline.ts'
import type { Host } from '../host/host.ts'
import { applyChanges } from '../home/plan/changes.ts'
import { chooseHost } from '../project/host-choice.ts'
import type { Plugin } from '../project/plugin.ts'
import { onePlugin, resolveProject } from '../project/project.ts'
import { workspaceOf } from '../project/workspace.ts'
import { type Finding, fromError, hasFailure, withWaivers } from '../report/finding.ts'
import { provenHost } from '../runtime/contract/proof.ts'
import { planMatrix, planWidening, readsDifferently, tapesToRecord } from './add-host.ts'
import { planMigrations, planVendoredCopy } from './migrations.ts'
import { VENDORED } from './templates.ts'
import { tapesOfTests } from '../gates/corpus/orphans.ts'
import { failed } from '../util/errors.ts'
import { tempFolder } from '../util/temp-folder.ts'
import { checkGate } from '../gates/check/gate.ts'
import { runGate } from '../gates/runner.ts'
import { writeFirstBaseline } from '../gates/surface/first-baseline.ts'

export interface UpgradeOptions {
  plugin?: string[]
  hostVersion?: string
  dryRun?: boolean
}

/** Brings a plugin to this dsh-dev, and to another host if one is named. */
export async function upgrade(flags: UpgradeOptions): Promise<Finding[]> {
  const { plugin } = onePlugin(resolveProject({ plugin: flags.plugin }))
  using scratch = tempFolder()
  const copy = await planVendoredCopy(plugin, scratch.path)
  const migrations = planMigrations(plugin)
  const findings = [...migrations, ...copy].map(({ title, changes, note }): Finding => {
    const files = changes.map(({ path }) => relative(plugin.dir, path)).join(', ')
    return note
      ? { name: 'Migration', status: 'warn', detail: title, fix: note }
      : { name: 'Migration', status: 'ok', detail: `${title}: ${flags.dryRun ? 'would write' : 'wrote'} ${files}` }
  })
  if (!flags.dryRun) await applyChanges([...migrations, ...copy].flatMap(({ changes }) => changes))
  if (copy.length > 0 && !flags.dryRun) findings.push(installAdvice(plugin))
  if (findings.length === 0)
    findings.push({ name: 'Migration', status: 'ok', detail: 'The plugin is up to date with this dsh-dev.' })
  if (flags.hostVersion)
    findings.push(...(await addHost(plugin.dir, await provenHost({ version: flags.hostVersion }), flags)))
  return findings
}

/** A lockfile holds the old copy's checksum, so a plain install would keep that, or refuse the new. */
function installAdvice({ dir }: Plugin): Finding {
  const { manager } = workspaceOf(dir)
  const fix = `Run: ${manager === 'npm' ? 'npm install --save-dev' : `${manager.replace(/@.*/, '')} add -D`} ./${VENDORED}`
  return { name: 'Install', status: 'warn', detail: 'node_modules and the lockfile still have the old dsh-dev.', fix }
}

async function addHost(dir: string, host: Host, { dryRun }: UpgradeOptions): Promise<Finding[]> {
  const { version } = host
  const project = resolveProject({ plugin: dir })
  const current = (await outlineOfChoice(chooseHost(project))).version
  const findings = withWaivers((await readCompat(project)).on(await outlineOf(host)), project.settings.waive)
  const say = (name: string, detail: string): number => findings.push({ name, status: 'ok', detail })
  const widening = planWidening(project.plugin, host)
  const matrix = planMatrix(project, version, current)
  if (hasFailure(findings))
    return [
      ...findings,
      {
        name: 'Matrix',
        status: 'skipped',
        detail: `DSH ${version} was not added. Mend the above, and run this again.`,
      },
    ]
  if (dryRun) {
    if (widening.length > 0) say('Peer ranges', `would be widened to DSH ${version}, if check passes there`)
    say('Matrix', matrix.length > 0 ? `would get DSH ${version}, and a baseline for it` : `has DSH ${version}`)
    return findings
  }
  try {
    await applyChanges([...widening, ...matrix], async () => {
      if (widening.length > 0) {
        const failures = (await runGate(checkGate({ hostVersion: version }), [[dir]], {})).suites
          .flatMap((suite) => suite.findings)
          .filter(({ status }) => status === 'fail')
        findings.push(...failures)
        if (failures.length > 0)
          throw failed(
            'CHECK_FAILED',
            `check fails on DSH ${version}, so the peer ranges and the matrix stay as they were.`,
            'Mend the above, and run this again.',
          )
        say('Peer ranges', `widened to DSH ${version}, where check passes`)
      }
      await writeFirstBaseline(resolveProject({ plugin: dir }), host)
    })
  } catch (error) {
    return [...findings, fromError('Matrix', error)]
  }
  say('Matrix', `has DSH ${version}, with a baseline`)
  if (current !== version) say('The model reads', readsDifferently(dir, current, version))
  const tapes = tapesToRecord(project.plugin, host, tapesOfTests(project.plugin))
  if (tapes.length === 0) return findings
  const fix = `Run "DSH_HOST_VERSION=${version} npm run test:e2e:record", then replay and stamp.`
  return [
    ...findings,
    {
      name: 'Tapes',
      status: 'warn',
      code: 'NO_TAPES',
      detail: `To record on DSH ${version}: ${tapes.join(', ')}`,
      fix,
    },
  ]
}
