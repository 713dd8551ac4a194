pageParts.push(({ fill }) => {
  fill({ name: 'conversation.view', id: 'no-platform', label: 'Served' }, () => 'A view')
})
