const handler = (_request, response) => response.end('sunny')

export function apply(ctx) {
  ctx.inject(['webServer'], (web) => {
    // Fault: the first load still has this route.
    web.webServer.register({ kind: 'exact', path: '/taken', handler })
  })
}
