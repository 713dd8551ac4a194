run: lasting
says: no row "tool-wbe"
faulty:
  patch:
    - { id: tool-wbe, disabled: true }
healthy:
  patch:
    - { id: tool-web, disabled: true }
