import { describe, expect, test } from 'vitest'
import { announcedUrl, hasSaidFatal, leftOutRows, skippedBundles, withoutUrl } from '../../src/host/adapter/output.ts'

const URL_LINE = 'dsh web: http://127.0.0.1:3080/?token=abc\n'

describe.each(['', 'a whole line\n', 'Loading... '])('after a plugin has printed %j', (printed) => {
  test('the URL is found, and is not passed on', () => {
    expect(announcedUrl(printed + URL_LINE)).toBe('http://127.0.0.1:3080/?token=abc')
    const lines = withoutUrl(`${printed}${URL_LINE}done`).split('\n')
    expect(lines).toEqual([...printed.split('\n').filter(Boolean), 'done'])
  })

  test('what the host has left out, and its end, are seen', () => {
    const rows = leftOutRows(`${printed}dsh: warning: 1 entry did not activate\nsample (dsh-sample): no luck\n`)
    expect(rows).toEqual([{ id: 'sample', packageName: 'dsh-sample', reason: 'no luck' }])
    const bundles = skippedBundles(`${printed}dsh: skipping profile bundle "dsh-sample": too old\n`)
    expect(bundles).toEqual([{ name: 'dsh-sample', reason: 'too old' }])
    expect(hasSaidFatal(`${printed}dsh: fatal uncaught exception: Error: no luck\n`)).toBe(true)
  })
})
