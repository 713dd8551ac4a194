const handler = (_request, response) => response.end('sunny')

export function apply(ctx) {
  ctx.inject(['webServer'], (web) => {
    // Fault: nothing takes the route back.
    web.webServer.register({ kind: 'exact', path: '/weather', handler })
  })
}
