import { expect, test } from 'vitest'
import { callOnRequest } from '../../src/model/scripted.ts'

const tools = [{ function: { name: 'greet' } }]
const called = [
  { role: 'user', content: 'call greet {"name":"Ada"}' },
  { role: 'assistant', content: '' },
  { role: 'tool', content: 'stopped' },
]

test('a result is repeated, unless a new call has come since, as after a turn that was stopped', () => {
  const after = (content) => callOnRequest({ tools, messages: [...called, { role: 'user', content }] })
  expect(after('Current runtime context')).toBe('The tool returned:\n\nstopped')
  expect(after('call greet {"name":"Bo"}')).toEqual({ calls: [{ tool: 'greet', args: { name: 'Bo' } }] })
})
