import { readdirSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { readTape, writeTape } from '../../src/model/tape/file.ts'
import { awkward, said, tool, user } from '../support/chat.ts'
import { edit, read, snapshot, tempDir } from '../support/machine.ts'

function tapeOf(texts, prompt = 'You are careful.\n'.repeat(100)) {
  const exchanges = texts.map((text, at) => ({
    request: {
      model: 'm',
      tools: [tool(prompt)],
      messages: [{ role: 'system', content: prompt }, ...texts.slice(0, at + 1).map(user)],
    },
    reply: said(text),
  }))
  return { recordedFrom: 'a model', exchanges }
}

test('any text survives the file, and a checkout with CRLF and a BOM', async () => {
  const path = join(tempDir(), 'a.yml')
  await fc.assert(
    fc.asyncProperty(fc.array(awkward, { minLength: 1, maxLength: 3 }), async (texts) => {
      await writeTape(path, tapeOf(texts))
      writeFileSync(path, `\uFEFF${read(path).replaceAll('\n', '\r\n')}`)
      expect(readTape(path).exchanges).toEqual(tapeOf(texts).exchanges)
    }),
    { numRuns: 100 },
  )
})

test('a long tape survives too, and damage to it is reported with its line', async () => {
  const path = join(tempDir(), 'a.yml')
  const exchanges = Array.from({ length: 450 }, (_, at) => ({
    request: { model: 'm', messages: [user('Hello'), user(at === 300 ? 'odd\uFFFE' : `question ${at}`)] },
    reply: said(`answer ${at}`),
  }))
  await writeTape(path, { recordedFrom: 'a model', exchanges })
  expect(read(path)).toContain('content: odd\uFFFE')
  expect(readTape(path).exchanges).toEqual(exchanges)

  const line = read(path).split('content: question 400')[0].split('\n').length
  edit(path, 'content: question 400', 'content: question: 400')
  expect(() => readTape(path)).toThrow(`${path}:${line} is not valid YAML`)
})

test('the prompt, the schemas and the history stand once, and parts that no tape needs go', async () => {
  const dir = tempDir()
  await writeTape(join(dir, 'a.yml'), tapeOf(['one', 'two', 'three'], 'old '.repeat(300)))
  await writeTape(join(dir, 'b.yml'), tapeOf(['four']))
  await writeTape(join(dir, 'a.yml'), tapeOf(['one', 'two', 'three']))
  expect(readdirSync(join(dir, 'shared'))).toHaveLength(2)
  expect(
    Object.values(snapshot(dir))
      .join('')
      .match(/You are careful/g),
  ).toHaveLength(200)
  expect(read(dir, 'a.yml').match(/content: one/g)).toHaveLength(2)
})

test('a tape that is cut anywhere, or edited, is an error that names the file', async () => {
  const dir = tempDir()
  const path = join(dir, 'a.yml')
  await writeTape(path, tapeOf(['one', 'two']))
  const whole = read(path)
  for (let length = 0; length < whole.length - 1; length += 7) {
    writeFileSync(path, whole.slice(0, length))
    expect(() => readTape(path)).toThrow(path)
  }
  writeFileSync(path, whole)
  const part = join(dir, 'shared', readdirSync(join(dir, 'shared'))[0])
  edit(part, 'careful', 'careless')
  expect(() => readTape(path)).toThrow(`${part} is damaged`)
})
