import type { Answer, ClientContext as BaseContext } from '../../../../templates/web-ui/src/client/context.ts'

export type { Translate } from '../../../../templates/web-ui/src/client/context.ts'

interface Session {
  prompt(content: { type: 'text'; text: string }[], mode: 'queue'): Promise<Answer<unknown>>
}

export interface ClientContext extends BaseContext {
  sessions: { binding(sessionId: string): { session: Session } | undefined }
}
