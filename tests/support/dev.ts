export async function startDev(machine, cwd, args = ['--port', '0']) {
  const dev = machine.startCli(['dev', ...args], { cwd })
  const [, url] = await dev.next(/Open (\S+)\n/)
  await dev.next(/Started in \d+ ms/)
  return { ...dev, url }
}
