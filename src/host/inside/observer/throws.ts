import type { Context } from '@deepseek-ai/cordis'
import { stackOf } from '../internals/fibers.ts'
import { intercept, isBuiltIn, withService } from '../internals/intercept.ts'
import { tell } from './tell.ts'

const told = new WeakSet<object>()

/** DSH keeps only the message of what a tool or a listener throws. This passes on the stack. */
export function reportThrows(ctx: Context): void {
  withService(ctx, 'tools', (tools) =>
    intercept(tools, 'register', (run, args, self) => {
      const [tool] = args
      const row = self.ctx.fiber.entry?.options
      if (!isBuiltIn(row)) {
        for (const [holder, method] of [
          [tool, 'execute'],
          [tool?.output, 'render'],
        ])
          if (holder)
            intercept(holder, method, (own, given) => reporting(`the tool ${tool.name}`, row.id, () => own(...given)))
      }
      return run(...args)
    }),
  )
  intercept(ctx.root.events.constructor.prototype, 'register', (run, args, self) => {
    const [label, hooks, listener, options] = args
    const row = self.ctx.fiber.entry?.options
    if (isBuiltIn(row)) return run(...args)
    const where = `the listener for ${/"(.*)"/.exec(label)?.[1]}`
    const observed = function (this: unknown, ...given: unknown[]): unknown {
      return reporting(where, row.id, () => listener.apply(this, given))
    }
    return run(label, hooks, observed, options)
  })
}

function reporting(where: string, rowId: string, work: () => unknown): unknown {
  const rethrow = (error: unknown): never => {
    // A stop, or arguments that the schema refuses, is no fault of the code.
    const isExpected = /^(AbortError|ToolArgsError)$/.test((error as Error | undefined)?.name ?? '')
    if (!isExpected && !told.has(Object(error)))
      tell((events) => events.thrown({ where, rowId, stack: stackOf(error) }))
    told.add(Object(error))
    throw error
  }
  try {
    const result = work()
    return result instanceof Promise ? result.catch(rethrow) : result
  } catch (error) {
    return rethrow(error)
  }
}
