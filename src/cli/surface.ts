import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { hostOfHome } from '../install/home-host.ts'
import { homePath } from '../profile/home.ts'
import { startInstance } from '../instance/instance.ts'
import { setUpPlugin } from '../instance/plugin-setup.ts'
import { startShadow } from '../instance/shadow.ts'
import { findPluginDir } from '../plugin/plugin.ts'
import { installedModel } from '../profile/installed.ts'
import { homeLayout } from '../profile/layout.ts'
import { badInput } from '../support/errors.ts'
import { writeText } from '../support/files.ts'
import { userPath } from '../support/paths.ts'
import type { Finding } from '../support/report.ts'
import { resolveSettings } from '../support/settings.ts'
import { printable } from '../support/terminal.ts'
import { costText } from '../surface/cost.ts'
import { type GateOptions, runGate } from '../surface/gate.ts'
import { surfacePage } from '../surface/html.ts'
import { BASELINE_FILE } from '../view/baseline.ts'
import { driftHeading, driftText } from '../view/drift.ts'
import { type GateFlags, findingsText, finishGate } from './findings.ts'

interface Flags extends GateFlags {
  plugin?: string
  dshHome?: string
  hostVersion?: string
  baseline?: string
  html?: string
  update?: boolean
  probe?: boolean
}

export default async function (flags: Flags): Promise<void> {
  const subject = await (flags.dshHome === undefined ? ofPlugin(flags) : ofHome(flags))
  const baselinePath = flags.baseline ? userPath(flags.baseline) : subject.baselinePath
  const report = await runGate({ ...subject, baselinePath, update: flags.update, probe: flags.probe })
  if (flags.html) writeText(userPath(flags.html), surfacePage(report))

  const { drift, costs, findings, hostVersion } = report
  const changes = drift.map((one): Finding => ({
    name: driftHeading(one),
    status: flags.update ? 'ok' : 'fail',
    detail: `${driftHeading(one)}\n${driftText([one])}`,
  }))
  const driftPart = drift.length > 0 ? `Drift: [-baseline-] {+now+}\n${driftText(drift)}\n\n` : ''
  const text = `${printable(`${costText(costs)}\n\n${driftPart}`)}${findingsText(findings)}`
  finishGate(flags, [{ name: 'surface', findings: [...findings, ...changes] }], text, {
    hostVersion,
    baseline: baselinePath,
    findings,
    drift,
    costs,
  })
}

async function ofPlugin(flags: Flags): Promise<GateOptions> {
  const setup = await setUpPlugin(findPluginDir(flags.plugin, 'none'), flags)
  const { plugin, settings } = setup
  return {
    baselinePath: join(plugin.dir, BASELINE_FILE),
    subject: plugin.name,
    plugin,
    settings,
    window: settings.model.contextWindow,
    start: () => startInstance(setup),
  }
}

async function ofHome(flags: Flags): Promise<GateOptions> {
  const layout = homeLayout(homePath(flags.dshHome))
  if (!existsSync(layout.manifest))
    throw badInput(
      'NO_PROFILE',
      `${layout.home} has no web profile.`,
      'Correct --dsh-home, or start "dsh web" there once.',
    )
  const dir = userPath(flags.plugin ?? '.')
  const settings = resolveSettings(dir, flags)
  const host = await hostOfHome(layout, settings.host)
  const window =
    (settings.model.isWindowSet ? undefined : installedModel(layout)?.contextWindow) ?? settings.model.contextWindow
  return {
    // A plugin's folder has a baseline of its own.
    baselinePath: join(dir, existsSync(join(dir, 'package.json')) ? '.dsh-dev/home-surface.json' : BASELINE_FILE),
    subject: layout.home,
    settings,
    window,
    start: () => startShadow({ host, home: layout.home, startTimeoutMs: settings.startTimeoutMs }),
  }
}
