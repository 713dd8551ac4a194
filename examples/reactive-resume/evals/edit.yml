# These change and read the account that dsh-dev.yml names. Use one that is only for tests.
cases:
  - name: looks the resume up before it reads
    prompt: What is the headline of my resume?
    calls: [mcp__resume__list_resumes, mcp__resume__read_resume]
    neverCalls: mcp__resume__apply_resume_patch
  - name: patches the headline
    prompt: Change the headline of my resume to Programmer.
    calls: [mcp__resume__read_resume, mcp__resume__apply_resume_patch]
  - name: gives advice without the account
    prompt: In one sentence, how long should a resume be?
    neverCalls: mcp__resume__*
