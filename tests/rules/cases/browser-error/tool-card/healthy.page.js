pageParts.push(({ fill }) => {
  fill({ name: 'tool.call.toolview', key: 'draw' }, () => 'A card')
})
