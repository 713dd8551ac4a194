import { join } from 'node:path'
import { expect, test } from 'vitest'
import { stockProfile } from '../../src/host/adapter/profiles.ts'
import { tempDir, writeFiles } from '../support/machine.ts'

/** A stand-in for the host's --dump-config, since the real one cannot be made to fail once. */
function hostThat(script) {
  const surveyDir = writeFiles(tempDir(), { dsh: `#!/bin/sh\n${script}`, 'profiles/sdk/package.json': {} })
  return { version: '1.0.0', command: [join(surveyDir, 'dsh')], surveyDir }
}

test('a dump that fails is an error of the machine, and is tried again', async () => {
  const host = hostThat('[ -e tried ] || { touch tried; exit 1; }\necho "- id: server"')
  await expect(stockProfile(host, 'sdk')).rejects.toMatchObject({ code: 'HOST_UNSUPPORTED', exitCode: 3 })
  expect(await stockProfile(host, 'sdk')).toMatchObject({ rows: [{ id: 'server' }] })
})

test('a profile that the host says it lacks is none', async () => {
  const host = hostThat(`echo 'Error: dsh: profile "sdk" does not exist; create it' >&2; exit 1`)
  expect(await stockProfile(host, 'sdk')).toBeUndefined()
})
