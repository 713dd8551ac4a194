import * as fc from 'fast-check'

export const UUID = ['0b8f3c1e-7a52-4c1d-9e36-5d2f8a4b6c70', '11111111-2222-4333-8444-555555555555']
export const user = (content) => ({ role: 'user', content })
export const said = (content) => ({ choices: [{ message: { role: 'assistant', content }, finish_reason: 'stop' }] })
export const tool = (description) => ({ type: 'function', function: { name: 'greet', description } })

/** Text with what YAML, or the masks, could take for their own. */
export const awkward = fc
  .array(
    fc.oneof(
      fc.string({ unit: 'binary', maxLength: 4 }),
      fc.constantFrom('\n', '\r\n', '  ', '\t', '# ', ': ', '---', '⟦', '⟦cwd⟧', '/w', UUID[0], 'null'),
    ),
    { maxLength: 8 },
  )
  .map((parts) => parts.join(''))
