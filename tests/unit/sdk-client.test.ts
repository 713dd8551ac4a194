import { PassThrough } from 'node:stream'
import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { sdkClient } from '../../src/runtime/sdk-client.ts'

const printedByPlugin = fc.oneof(fc.string(), fc.constantFrom('null\n', '{"id":1}\n', 'half a line'))

test('each answer reaches its request, in any order, whatever a plugin prints and however it is chunked', () =>
  fc.assert(
    fc.asyncProperty(printedByPlugin, fc.nat(), async (noise, cut) => {
      const ids = []
      const stdio = { stdin: { write: (line) => ids.push(JSON.parse(line).id) }, stdout: new PassThrough() }
      const notifications = []
      const request = sdkClient(stdio, ({ params }) => notifications.push(params))
      const answers = Promise.all([request('first', {}), request('second', {})])
      const [first, second] = ids
      const frames = [
        { id: second },
        { id: second, method: 'ask', params: { sessionId: 'a' } },
        { id: second, error: { message: '不\u2028' } },
        { method: 'tell', params: { sessionId: 'b' } },
        { id: first, result: null },
      ]
      const bytes = Buffer.from(
        frames.map((frame) => `${noise}${JSON.stringify({ jsonrpc: '2.0', ...frame })}\n`).join(''),
      )
      stdio.stdout.write(bytes.subarray(0, cut % bytes.length))
      stdio.stdout.write(bytes.subarray(cut % bytes.length))
      expect((await answers).map(({ error }) => error?.message)).toEqual([undefined, '不\u2028'])
      expect(notifications).toEqual([{ sessionId: 'a' }, { sessionId: 'b' }])
    }),
  ))
