import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { expect } from 'vitest'
import { parse } from 'yaml'
import { ACTIONLINT, HOST_MEASURED, UNMEASURED, read } from './machine.ts'

/** They need a registry, or would publish. tests/outside runs the first. */
const NOT_RUN = /^(npm install|npx playwright install|npm publish)/

const RELEASE = { GITHUB_REF_NAME: 'v0.1.0', GITHUB_SERVER_URL: 'https://git.invalid', GITHUB_REPOSITORY: 'a/b' }

async function expectJobGreen(machine, cwd, { steps, env = {} }, { matrix = {}, variables = {} }) {
  const own = JSON.parse(JSON.stringify(env).replace(/\$\{\{ matrix\.(\w+) \}\}/g, (_, key) => matrix[key]))
  for (const { run } of steps.filter((step) => step.run && !NOT_RUN.test(step.run))) {
    const measure = run.includes('coverage') ? HOST_MEASURED : UNMEASURED
    const { status, output } = await machine.run(['bash', '-ec', run], {
      cwd,
      env: { CI: 'true', ...measure, ...own, ...variables },
    })
    expect(status, `${run}\n${output}`).toBe(0)
  }
}

/** Runs a workflow's job `gates` on one host, without the step `except`. */
export async function expectGatesGreen(machine, cwd, file, host, except?) {
  const job = parse(read(cwd, file)).jobs.gates
  const steps = job.steps.filter(({ run }) => run !== except)
  await expectJobGreen(machine, cwd, { ...job, steps }, { matrix: { host } })
  expect(existsSync(join(cwd, 'reports/check.sarif'))).toBe(true)
}

/** Lints a workflow, then runs the steps of a push as GitHub would: each job, for each entry of its matrix. */
export async function expectWorkflowGreen(machine, cwd, file, only = /^/) {
  expect(await machine.run([ACTIONLINT, file], { cwd })).toMatchObject({ status: 0, output: '' })
  const { jobs } = parse(read(cwd, file))
  const GITHUB_OUTPUT = join(machine.tmp, 'outputs')
  await expectJobGreen(machine, cwd, jobs.hosts, { variables: { GITHUB_OUTPUT } })
  const hosts = JSON.parse(/matrix=(.*)\n$/.exec(read(GITHUB_OUTPUT))[1])
  for (const host of hosts.filter((one) => only.test(one))) {
    await expectGatesGreen(machine, cwd, file, host)
    for (const shard of jobs.browser.strategy.matrix.shard)
      await expectJobGreen(machine, cwd, jobs.browser, { matrix: { host, shard } })
  }
  if (jobs.release) await expectJobGreen(machine, cwd, jobs.release, { variables: RELEASE })
  return hosts
}
