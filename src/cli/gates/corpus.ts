import { globSync } from 'node:fs'
import { basename, join, relative } from 'node:path'
import { TAPE_FOLDER } from '../../model/tape/folder.ts'
import type { Plugin } from '../../project/plugin.ts'
import { resolveProject, subjectsOf } from '../../project/project.ts'
import { type Finding, fromError } from '../../report/finding.ts'
import { printable } from '../../report/terminal.ts'
import { type Setup, setUp } from '../../runtime/setup.ts'
import {
  type Corpus,
  type TapeState,
  buildDigest,
  readStamp,
  stampPath,
  takeCorpus,
  tapeStates,
  writeStamp,
} from '../../gates/corpus/corpus.ts'
import { orphansAmong, tapesOfTests } from '../../gates/corpus/orphans.ts'
import { failed } from '../../util/errors.ts'
import { sideBySide } from '../../util/timeout.ts'
import { type HostFlags, type HostOutcome, hostChoices, hostGateResult, onEachHost } from '../each-host.ts'
import { type GateFlags, gateEach } from '../findings.ts'

const RESTAMP = 'Run "npm run test:e2e:replay", then "npm run corpus:stamp".'
const NOTHING_STALE = {
  status: 'ok',
  detail: `No test has recorded a tape in ${TAPE_FOLDER}, so none is stale.`,
} as const

export default async function (
  flags: GateFlags & HostFlags & { plugin?: string[] },
  command: { name(): string },
): Promise<void> {
  // Alone, as its tests run it.
  await gateEach(flags, subjectsOf(flags.plugin, 'none'), async ([plugin]) => {
    const project = resolveProject({ plugin })
    const recorded = tapesOfTests(project.plugin)
    const unused = orphansAmong(project.plugin, recorded).then(
      (paths) => ({ paths, findings: paths.length > 0 ? [orphanFinding(project.plugin, paths)] : [] }),
      (error: unknown) => ({ paths: [], findings: [fromError('Tests', error, 'warn')] }),
    )
    void unused.catch(() => {})
    const hasNone = globSync(`${TAPE_FOLDER}/*`, { cwd: project.plugin.dir }).length === 0
    const suites = await onEachHost(hostChoices(project, flags), async (host) => {
      if (hasNone && command.name() === 'check') return { findings: [{ name: 'Corpus', ...NOTHING_STALE }] }
      const setup = await setUp(project, host)
      const [corpus, { paths, findings }] = await sideBySide(takeCorpus(setup), unused)
      const tapes = tapeStates(setup, corpus).filter(({ name }) => !paths.some((path) => basename(path) === name))
      return command.name() === 'stamp'
        ? stamp(setup, corpus, tapes)
        : { findings: [{ name: 'Corpus', ...check(setup, tapes, recorded.length > paths.length) }, ...findings] }
    })
    return hostGateResult(flags, 'corpus', suites)
  })
}

function orphanFinding({ dir }: Plugin, paths: string[]): Finding {
  const detail = `No test that is listed now plays ${paths.map((path) => relative(join(dir, TAPE_FOLDER), path)).join(', ')}.`
  return {
    name: 'Unused tapes',
    status: 'warn',
    code: 'TAPE_UNUSED',
    detail,
    fix: 'If their tests are gone, remove them with "dsh-dev corpus prune".',
  }
}

function check(setup: Setup, tapes: TapeState[], anyHostHasOne: boolean): Omit<Finding, 'name'> {
  const { host } = setup
  const stamped = readStamp(setup)
  if (tapes.length === 0 && anyHostHasOne) {
    const detail = `There are tapes for other hosts, and none for DSH ${host.version}.`
    return {
      status: 'fail',
      code: 'NO_TAPES',
      detail,
      fix: `Record them with "DSH_HOST_VERSION=${host.version} npm run test:e2e:record". ${RESTAMP}`,
    }
  }
  if (tapes.length === 0) return NOTHING_STALE
  const stale = tapes.filter((tape) => tape.stale).map((tape) => tape.name)
  const fix =
    stale.length > 0 ? `Record again with "npm run test:e2e:record": ${stale.join(', ')}. ${RESTAMP}` : RESTAMP
  if (!stamped) return { status: 'fail', code: 'NO_STAMP', detail: 'The tapes have no stamp.', fix }
  const diff = [...new Set(tapes.flatMap((tape) => tape.stale?.diff || []))].join('\n')
  if (diff)
    return {
      status: 'fail',
      code: 'TAPES_STALE',
      detail: `What the model reads has changed. [-stamped-] {+now+}\n${diff}`,
      fix,
    }
  if (stale.length > 0)
    return {
      status: 'fail',
      code: 'TAPES_STALE',
      detail: 'Some tapes were recorded when the model read something else.',
      fix,
    }
  if (stamped.build === buildDigest(setup))
    return { status: 'ok', detail: 'The model reads what it read when the tapes were stamped.' }
  return {
    status: 'warn',
    code: 'BUILD_CHANGED',
    detail: 'The build has changed, but not what the model reads at the start of a session.',
    fix,
  }
}

function stamp(setup: Setup, corpus: Corpus, tapes: TapeState[]): HostOutcome {
  if (tapes.length === 0)
    throw failed(
      'NO_TAPES',
      `No test has recorded a tape on DSH ${setup.host.version}.`,
      'Run "npm run test:e2e:record" first.',
    )
  const unproven = tapes.filter((tape) => !tape.isGreen).map((tape) => tape.name)
  if (unproven.length > 0) {
    throw failed('NOT_REPLAYED', `These tapes have not replayed green on this build: ${unproven.join(', ')}.`, RESTAMP)
  }
  writeStamp(setup, corpus, tapes)
  const text = `Stamped ${tapes.length} tapes in ${stampPath(setup)}.`
  return {
    findings: [{ name: 'Stamp', status: 'ok', detail: text, isNews: true }],
    text: printable(text),
    data: { stamp: stampPath(setup), tapes: tapes.map((tape) => tape.name) },
  }
}
