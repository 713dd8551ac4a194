run: lasting
says: 'say was expected to contain "other", but returned: "<a & b>"'
faulty:
  settings:
    calls: [{"tool": "say", "expect": "other"}]
healthy:
  settings:
    calls:
      - { tool: echo, args: { text: c }, expect: { equals: abc, matches: ^a } }
      - { tool: write, args: { file_path: asked.txt, content: a } }
      - { tool: read, args: { file_path: absent.txt }, expect: { error: true } }
