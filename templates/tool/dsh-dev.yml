
# "dsh-dev check" and "dsh-dev surface --probe" run these.
calls:
  - tool: count_words
    args: { text: one two three }
    expect: { equals: 3 words }
