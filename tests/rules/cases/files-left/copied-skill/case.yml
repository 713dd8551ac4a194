run: lasting
says: '~/.agents/skills/left'
