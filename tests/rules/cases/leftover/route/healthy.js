const handler = (_request, response) => response.end('sunny')

export function apply(ctx) {
  ctx.inject(['webServer'], (web) => {
    web.effect(() => web.webServer.register({ kind: 'exact', path: '/weather', handler }))
  })
}
