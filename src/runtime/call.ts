import type { Approval, ToolResult } from '../host/protocol/probe.ts'
import { interruptible } from '../util/interrupt.ts'
import { crashError } from './readiness.ts'
import type { Approver, Runtime } from './runtime.ts'
import { argumentFault, finalResult, unknownTool, wrongArguments } from './tool-call.ts'

/** Runs a tool with no model. A wrong name or wrong arguments throw; a tool that fails gives its result. */
export async function callTool(
  running: Runtime,
  name: string,
  args: unknown,
  cwd: string,
  approve: Approver = () => false,
): Promise<ToolResult> {
  const found = await running.probe.findTool(name, cwd)
  if ('names' in found) throw unknownTool(name, found.names)
  const fault = argumentFault(found.tool, args)
  if (fault) throw wrongArguments(found.tool, fault)
  let refused: Approval | undefined
  const answer: Approver = async (approval) => (await approve(approval)) || ((refused = approval), false)
  const result = await interruptible(
    running
      .asking(answer, (ticket) => running.probe.callTool({ name, args, cwd, ticket }))
      .catch(async (error: unknown) => {
        if (!running.hasStopped()) throw error
        await running.exited
        throw crashError(running.host, running.output(), 'crashed')
      }),
  )
  return finalResult(found.tool, result, refused)
}
