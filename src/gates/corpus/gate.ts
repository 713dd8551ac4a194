import { globSync } from 'node:fs'
import { basename, join, relative } from 'node:path'
import type { Host, HostChoice } from '../../host/host.ts'
import { TAPE_FOLDER } from '../../model/tape/folder.ts'
import { withProjectsModelNames } from '../../model/tape/model-names.ts'
import { resolveProject } from '../../project/project.ts'
import { type Finding, fromError } from '../../report/finding.ts'
import { printable } from '../../report/terminal.ts'
import { RESTAMP } from '../../rules/corpus/advice.ts'
import { judgeStage } from '../../rules/stages.ts'
import type { Tapes } from '../../rules/surface/evidence.ts'
import { provenHost } from '../../runtime/contract/proof.ts'
import { type Setup, setUp } from '../../runtime/setup.ts'
import { failed } from '../../util/errors.ts'
import { sideBySide } from '../../util/timeout.ts'
import { type Gate, type HostFlags, type HostOutcome, hostChoices } from '../runner.ts'
import {
  type Corpus,
  type TapeState,
  buildDigest,
  readStamp,
  stampPath,
  takeCorpus,
  tapeStates,
  writeStamp,
} from './corpus.ts'
import { orphansAmong, tapesOfTests } from './orphans.ts'

/** The paths of the tapes that no test plays, or why the tests could not be listed. */
type Unused = { paths: string[]; warning?: undefined } | { paths?: undefined; warning: Finding }

export function corpusGate(verb: 'check' | 'stamp', flags: HostFlags): Gate<Host> {
  return {
    name: 'corpus',
    // The plugin alone, as its tests run it.
    async open([dir]) {
      const project = resolveProject({ plugin: dir })
      const { plugin } = project
      const recorded = tapesOfTests(plugin)
      const listing = orphansAmong(plugin, recorded).then(
        (paths): Unused => ({ paths }),
        (error: unknown): Unused => ({ warning: fromError('Tests', error, 'warn') }),
      )
      void listing.catch(() => {})
      const hasNone = globSync(`${TAPE_FOLDER}/*`, { cwd: plugin.dir }).length === 0
      const onHost = async (host: Host): Promise<HostOutcome> => {
        if (hasNone && verb === 'check')
          return { findings: judgeStage('corpus', { tapes: noTapes(host), unusedTapes: [] }) }
        const setup = withProjectsModelNames(await setUp(project, host))
        const [corpus, { paths, warning }] = await sideBySide(takeCorpus(setup), listing)
        const states = tapeStates(setup, corpus).filter(({ name }) => !paths?.some((path) => basename(path) === name))
        if (verb === 'stamp') return stamp(setup, corpus, states)
        const findings = judgeStage('corpus', {
          tapes: tapesOf(setup, states, recorded.length > (paths?.length ?? 0)),
          unusedTapes: paths?.map((path) => relative(join(plugin.dir, TAPE_FOLDER), path)),
        })
        return { findings: warning ? [warning, ...findings] : findings }
      }
      const findHost = (choice: HostChoice): Promise<Host> => provenHost(choice, { features: ['prompt', 'tapes'] })
      return { choices: hostChoices(project, flags), waive: project.settings.waive, findHost, onHost }
    },
  }
}

function noTapes({ version }: Host): Tapes {
  return {
    hostVersion: version,
    count: 0,
    existOnOtherHosts: false,
    stale: [],
    isStamped: false,
    isBuildAsStamped: false,
  }
}

function tapesOf(setup: Setup, states: TapeState[], existOnOtherHosts: boolean): Tapes {
  const stamped = readStamp(setup)
  return {
    hostVersion: setup.host.version,
    count: states.length,
    existOnOtherHosts,
    stale: states.flatMap(({ name, stale }) => (stale ? [{ name, diff: stale.diff }] : [])),
    isStamped: stamped !== undefined,
    isBuildAsStamped: stamped?.build === buildDigest(setup),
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
  if (unproven.length > 0)
    throw failed('NOT_REPLAYED', `These tapes have not replayed green on this build: ${unproven.join(', ')}.`, RESTAMP)
  writeStamp(setup, corpus, tapes)
  const text = `Stamped ${tapes.length} tapes in ${stampPath(setup)}.`
  const data = { stamp: stampPath(setup), tapes: tapes.map((tape) => tape.name) }
  return {
    findings: [{ name: 'Stamp', status: 'ok', detail: text, isNews: true }],
    present: (findings) => ({ findings, text: printable(text), data }),
  }
}
