run: turns
says: '"unfinished".*dsh-nonesuch'
faulty:
  rows:
    - id: preset-unfinished
      name: '@deepseek-ai/dsh-agent-preset'
      config: { id: unfinished, plugins: [{ id: part, name: dsh-nonesuch }] }
healthy:
  presets: [finished]
