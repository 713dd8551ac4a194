pageParts.push(({ fill }) => {
  fill({ name: 'conversation.view', id: 'map', label: 'Map' }, () => 'A map')
})
