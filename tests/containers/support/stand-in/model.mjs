import { existsSync } from 'node:fs'
import { createServer, request as forward } from 'node:http'
import { callOnRequest, serveScript } from '/opt/dsh-dev/dist/model/scripted.js'

process.on('SIGTERM', () => process.exit(0))

// The model's name chooses the behaviour, so that the Compose files run as they are.
const args = process.argv.slice(2)
if (args.includes('stand-in/too-big')) {
  console.log('INFO Loading model from scratch...')
  console.error('torch.OutOfMemoryError: CUDA out of memory. Tried to allocate 96.00 MiB.')
  console.error('RuntimeError: Engine core initialization failed. See root cause above.')
  process.exit(1)
}

/** As the built-in script, and `history` repeats all that the model has said in the session. */
function script(request) {
  const sinceReply = request.messages.slice(request.messages.findLastIndex(({ role }) => role === 'assistant') + 1)
  if (!sinceReply.some(({ content }) => content === 'history')) return callOnRequest(request)
  return `So far: ${request.messages
    .flatMap(({ role, content }) => (role === 'assistant' && content) || [])
    .join(' ')
    .replace(/So far: .*?(?=The tool|$)/g, '')}`
}

console.log("srv load_model: loading model 'stand-in'")
await new Promise((loaded) => setTimeout(loaded, 2000))
// A test holds a slow model back until it has seen what comes meanwhile.
while (args.includes('stand-in/slow') && !existsSync('/root/.cache/huggingface/loaded'))
  await new Promise((again) => setTimeout(again, 100))
const { origin } = new URL((await serveScript(script)).baseUrl)
const [id, ...aliases] = args[args.indexOf('--alias') + 1].split(',')
const length = Number(args[args.indexOf('--ctx-size') + 1])
createServer((request, response) => {
  if (request.url === '/health') return response.end('{"status":"ok"}')
  if (request.url === '/v1/models')
    return response.end(JSON.stringify({ data: [{ id, aliases, meta: { n_ctx: length } }] }))
  const { method, headers } = request
  request.pipe(
    forward(origin + request.url, { method, headers }, (answer) =>
      answer.pipe(response.writeHead(answer.statusCode, answer.headers)),
    ),
  )
}).listen(8080)
