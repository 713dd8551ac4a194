pageParts.push(({ fill }) => {
  fill({ name: 'conversation.view', id: 'hidden', label: 'Hidden' }, () => 'Never shown')
})
