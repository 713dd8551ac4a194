export const SCHEMA_URI = 'resume://_meta/schema'

export function schemaToolName(serverName: string): string {
  return `${serverName}_schema`
}

/** What the tools' own descriptions leave a model to find out by trial. */
export function guide(serverName: string): string {
  const tool = (name: string): string => `mcp__${serverName}__${name}`
  return `To work on the user's resumes in Reactive Resume:
- Call ${tool('read_resume')} before ${tool('apply_resume_patch')}, every time. A patch is a list of RFC 6902 operations on the document that it returns.
- Read the part of ${SCHEMA_URI} that you need with ${schemaToolName(serverName)} before you make up a path. The whole of it is too long to read.
- Entries have UUIDs, and a UUID is not an index. A path holds an entry's position in its list: find that by its id in what you have just read.
- A locked resume refuses changes. Call ${tool('unlock_resume')} before you write to one, and tell the user that you did.
- After a 404 or "Not Found", call ${tool('list_resumes')} for the right id. Do not guess one.`
}
