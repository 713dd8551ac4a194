import type { Context } from '@deepseek-ai/cordis'
import type {} from '@deepseek-ai/dsh-commands'
import type {} from '@deepseek-ai/dsh-skill'
import type {} from '@deepseek-ai/dsh-system-prompt'
import { addNote, readNotes } from './notes.ts'

export const name = 'dsh-my-plugin'
export const inject = ['commands', 'skills', 'systemPrompt']

export function apply(ctx: Context): void {
  ctx.commands.register({
    name: 'note',
    description: 'Keep a note for every session',
    input: { hint: 'what to remember' },
    handler({ rawInput }) {
      if (!rawInput.trim()) return { kind: 'error', text: 'Write the note after /note.' }
      addNote(rawInput.trim())
      return { kind: 'success', text: `Noted. That makes ${readNotes().length}.` }
    },
  })

  // A section is cached by the model's server, so it must not change.
  ctx.systemPrompt.section({
    name: 'dsh-my-plugin:guide',
    order: 150,
    text: 'The user keeps notes with /note. Heed those under "The user\'s notes".',
  })

  // What does change goes after the cached part. It is a variable's value, so that {{braces}} in a note stay text.
  const variable = `${name.replace(/\W/g, '_')}_notes`
  ctx.systemPrompt.variable(variable, () => readNotes().join('\n- '))
  ctx.systemPrompt.context({
    name: 'dsh-my-plugin:notes',
    order: 150,
    text: () => (readNotes().length > 0 ? `The user's notes:\n- {{${variable}}}` : ''),
  })

  // The model sees only the description, until it asks for the rest.
  ctx.skills.register({
    name: 'review-notes',
    description: "Review the user's notes, when asked to tidy or sum them up.",
    source: 'runtime',
    content: 'Group the notes by subject. Point out any two that contradict each other, and ask which holds.',
  })
}
