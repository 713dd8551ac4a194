import { printable } from './terminal.ts'

/** Other people's text, for HTML or XML content and attributes. XML allows no control character, even escaped. */
export function escapeMarkup(text: string): string {
  return printable(text).replace(/[&<>"']/g, (character) => `&#${character.codePointAt(0)};`)
}
