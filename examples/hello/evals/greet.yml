cases:
  - name: greets a person by name
    prompt: Please greet Ada.
    calls: { tool: greet, args: { name: Ada } }
  - name: leaves the tool alone for a sum
    prompt: What is 2 + 3? Answer with the number.
    neverCalls: greet
    says: "5"
