steps:
  - title: Install
    detail: dsh plugin add works
  - title: Patch rows
    detail: all apply
boots:
  - occasion: start
    inactive: []
    unknownKeys: []
  - occasion: restart
    inactive: []
    unknownKeys: []
  - occasion: removal
    inactive: []
    unknownKeys: []
turns:
  - &a9
    preset: standard
    isFirst: true
    isInDefaultPreset: true
    timeoutMs: 20000
    turn:
      reply: A project with a README.
      toolCalls:
        - name: glob
          args:
            pattern: "*.md"
          result: README.md
          isError: false
    requests: &a7
      - system: You are an AI agent powered by DeepSeek … 9f9b7938
        tools: &a1
          - name: ask_user_question
            schemaType: object
          - name: bash
            schemaType: object
          - name: create_goal
            schemaType: object
          - name: edit
            schemaType: object
          - name: exit_plan_mode
            schemaType: object
          - name: get_goal
            schemaType: object
          - name: glob
            schemaType: object
          - name: grep
            schemaType: object
          - name: interrupt_agent
            schemaType: object
          - name: job_kill
            schemaType: object
          - name: job_list
            schemaType: object
          - name: job_output
            schemaType: object
          - name: list_agents
            schemaType: object
          - name: present
            schemaType: object
          - name: ralph
            schemaType: object
          - name: read
            schemaType: object
          - name: read_image
            schemaType: object
          - name: send_message
            schemaType: object
          - name: skill
            schemaType: object
          - name: subagent
            schemaType: object
          - name: subagent_fork
            schemaType: object
          - name: todo_write
            schemaType: object
          - name: update_goal
            schemaType: object
          - name: web_fetch
            schemaType: object
          - name: web_search
            schemaType: object
          - name: workflow
            schemaType: object
          - name: write
            schemaType: object
        messages:
          - role: user
            text: What is in this folder?
          - role: user
            text: Current runtime context. This snapshot s… 63eb0017
      - system: You are an AI agent powered by DeepSeek … 9f9b7938
        tools: *a1
        messages:
          - role: user
            text: What is in this folder?
          - role: user
            text: Current runtime context. This snapshot s… 63eb0017
          - role: assistant
            text: ""
            callIds:
              - call_3_0
          - role: tool
            text: README.md
            answersCall: call_3_0
    prompts: &a6
      - &a2
        sections:
          harness:identity: You are an AI agent powered by DeepSeek Harness.
          deployment:persona-prefix: You are a coding agent powered by the qwen3-4b-instruct model.
          context:file-reference: Tokens prefixed with @ are workspace pat… 89ba1c89
          tool:bash: "Check the [exit code: N] marker on every bash result; investigate failures before moving on."
          tool:read: Use the read tool — not shell commands l… 360f3b40
          tool:write: Use the write tool to create files or co… b362c190
          tool:edit: Use the edit tool for targeted changes t… a5cc9d7f
          tool:glob: Use the glob tool — not shell find — to … fea27862
          tool:grep: Use the grep tool — not shell grep or rg… 5cf488ba
          tool:jobs: Track every background job id you start.… ba71da85
          tool:web_search: Use the web_search tool to discover curr… b1134f16
          tool:web_fetch: Use the web_fetch tool to retrieve the c… 7460d60c
          tool:goal: Use goal tools for one long-running comp… 9b4617fa
          tool:workflow: Use the workflow tool ONLY when the user… 4e6240ce
          tool:ralph: Use the ralph tool ONLY when the direct … b9e63bed
          tool:subagent: Use subagent in the background by defaul… 33e80771
          tool:subagent_fork: Use subagent_fork in the background by d… 8eb8950b
          ui:deliverable-file-references: When you successfully create or modify f… bc2dc17a
          harness:source: The DeepSeek Harness implementation chec… 09f3d090
          app:web-surface: You are interacting with the user throug… c527640e
          deployment:persona-suffix: Your working directory is /temporary/machine/workspace.
        tools:
          ask_user_question: '{"name":"ask_user_question","description… 0be6a4cb'
          bash: '{"name":"bash","description":"Execute a … ce6ad032'
          create_goal: '{"name":"create_goal","description":"Cre… 40c9cc59'
          edit: '{"name":"edit","description":"Edit an ex… fd3174c8'
          exit_plan_mode: '{"name":"exit_plan_mode","description":"… 27b77782'
          get_goal: '{"name":"get_goal","description":"Read t… 7f978774'
          glob: '{"name":"glob","description":"Find files… fe48d6f8'
          grep: '{"name":"grep","description":"Search fil… 7c25f091'
          interrupt_agent: '{"name":"interrupt_agent","description":… 20107ded'
          job_kill: '{"name":"job_kill","description":"Reques… 9a4f3e85'
          job_list: '{"name":"job_list","description":"List y… e2eb1103'
          job_output: '{"name":"job_output","description":"Read… 99718532'
          list_agents: '{"name":"list_agents","description":"Lis… b0bf06a4'
          present: '{"name":"present","description":"Declare… c1673029'
          ralph: '{"name":"ralph","description":"Run a for… 3369b05e'
          read: '{"name":"read","description":"Read a UTF… 04804d3b'
          read_image: '{"name":"read_image","description":"Read… 3ad5d8b4'
          send_message: '{"name":"send_message","description":"Se… b624805b'
          skill: '{"name":"skill","description":"Load the … 2083a9fb'
          subagent: '{"name":"subagent","description":"Delega… c3f6cd52'
          subagent_fork: '{"name":"subagent_fork","description":"D… 3bfa8061'
          todo_write: '{"name":"todo_write","description":"Reco… 3b8ee82d'
          update_goal: '{"name":"update_goal","description":"Upd… c52f922a'
          web_fetch: '{"name":"web_fetch","description":"Fetch… 1bf086b3'
          web_search: '{"name":"web_search","description":"Sear… 5aebf63c'
          workflow: '{"name":"workflow","description":"Run a … 0432fd63'
          write: '{"name":"write","description":"Create or… 9bde15ca'
      - *a2
    listeners: []
    registered: []
  - &a10
    preset: ptc
    isFirst: true
    isInDefaultPreset: false
    timeoutMs: 20000
    turn:
      reply: A project with a README.
      toolCalls:
        - name: run_code
          args:
            code: return 1
            description: Count
          result: "1"
          isError: false
    requests:
      - system: You are an AI agent powered by DeepSeek … 7056e30e
        tools:
          - name: run_code
            schemaType: object
        messages:
          - role: user
            text: What is in this folder?
          - role: user
            text: Current runtime context. This snapshot s… 63eb0017
      - system: You are an AI agent powered by DeepSeek … 7056e30e
        tools:
          - name: run_code
            schemaType: object
        messages:
          - role: user
            text: What is in this folder?
          - role: user
            text: Current runtime context. This snapshot s… 63eb0017
          - role: assistant
            text: ""
            callIds:
              - call_3_0
          - role: tool
            text: "1"
            answersCall: call_3_0
    prompts: &a11
      - &a3
        sections:
          harness:identity: You are an AI agent powered by DeepSeek Harness.
          deployment:persona-prefix: You are a coding agent powered by the qwen3-4b-instruct model.
          tools:ptc-only: "`run_code` is the only tool you can call… 2c022069"
          context:file-reference: Tokens prefixed with @ are workspace pat… 89ba1c89
          tool:bash: "Check the [exit code: N] marker on every bash result; investigate failures before moving on."
          tool:read: Use the read tool — not shell commands l… 360f3b40
          tool:write: Use the write tool to create files or co… b362c190
          tool:edit: Use the edit tool for targeted changes t… a5cc9d7f
          tool:glob: Use the glob tool — not shell find — to … fea27862
          tool:grep: Use the grep tool — not shell grep or rg… 5cf488ba
          tool:jobs: Track every background job id you start.… ba71da85
          tool:web_search: Use the web_search tool to discover curr… b1134f16
          tool:web_fetch: Use the web_fetch tool to retrieve the c… 7460d60c
          tool:goal: Use goal tools for one long-running comp… 9b4617fa
          tool:ralph: Use the ralph tool ONLY when the direct … b9e63bed
          tool:subagent: Use subagent in the background by defaul… 33e80771
          tool:subagent_fork: Use subagent_fork in the background by d… 8eb8950b
          tools:sdk: |-
            ## Writing code for run_code

            `run_code`… fc71fd2d
          ui:deliverable-file-references: When you successfully create or modify f… bc2dc17a
          harness:source: The DeepSeek Harness implementation chec… 09f3d090
          app:web-surface: You are interacting with the user throug… c527640e
          deployment:persona-suffix: Your working directory is /temporary/machine/workspace.
        tools:
          run_code: '{"name":"run_code","description":"Execut… 38592fb7'
      - *a3
    listeners: []
    registered: []
  - &a12
    preset: minimal
    isFirst: true
    isInDefaultPreset: false
    timeoutMs: 20000
    turn:
      reply: A project with a README.
      toolCalls: []
    requests:
      - system: You are a helpful software engineer assistant.
        tools:
          - name: bash
            schemaType: object
        messages:
          - role: user
            text: What is in this folder?
    prompts:
      - sections:
          deployment:persona-prefix: You are a helpful software engineer assistant.
        tools:
          bash: '{"name":"bash","description":"Run comman… 8fed11c4'
    listeners: []
    registered: []
  - &a13
    preset: cordis
    isFirst: true
    isInDefaultPreset: false
    timeoutMs: 20000
    turn:
      reply: A project with a README.
      toolCalls:
        - name: glob
          args:
            pattern: "*.md"
          result: README.md
          isError: false
    requests:
      - system: You are an AI agent powered by DeepSeek … 540a16a8
        tools: &a4
          - name: ask_user_question
            schemaType: object
          - name: bash
            schemaType: object
          - name: cordis_define
            schemaType: object
          - name: cordis_inspect_list
            schemaType: object
          - name: cordis_inspect_query
            schemaType: object
          - name: cordis_inspect_self
            schemaType: object
          - name: cordis_run
            schemaType: object
          - name: cordis_stop
            schemaType: object
          - name: cordis_undefine
            schemaType: object
          - name: create_goal
            schemaType: object
          - name: edit
            schemaType: object
          - name: exit_plan_mode
            schemaType: object
          - name: get_goal
            schemaType: object
          - name: glob
            schemaType: object
          - name: grep
            schemaType: object
          - name: interrupt_agent
            schemaType: object
          - name: job_kill
            schemaType: object
          - name: job_list
            schemaType: object
          - name: job_output
            schemaType: object
          - name: list_agents
            schemaType: object
          - name: present
            schemaType: object
          - name: ralph
            schemaType: object
          - name: read
            schemaType: object
          - name: read_image
            schemaType: object
          - name: send_message
            schemaType: object
          - name: skill
            schemaType: object
          - name: subagent
            schemaType: object
          - name: subagent_fork
            schemaType: object
          - name: todo_write
            schemaType: object
          - name: update_goal
            schemaType: object
          - name: web_fetch
            schemaType: object
          - name: web_search
            schemaType: object
          - name: workflow
            schemaType: object
          - name: write
            schemaType: object
        messages:
          - role: user
            text: What is in this folder?
          - role: user
            text: Current runtime context. This snapshot s… 63eb0017
          - role: user
            text: |-
              <system-reminder>
              A skill is a reusable … 9012840b
      - system: You are an AI agent powered by DeepSeek … 540a16a8
        tools: *a4
        messages:
          - role: user
            text: What is in this folder?
          - role: user
            text: Current runtime context. This snapshot s… 63eb0017
          - role: user
            text: |-
              <system-reminder>
              A skill is a reusable … 9012840b
          - role: assistant
            text: ""
            callIds:
              - call_4_0
          - role: tool
            text: README.md
            answersCall: call_4_0
    prompts: &a14
      - &a5
        sections:
          harness:identity: You are an AI agent powered by DeepSeek Harness.
          deployment:persona-prefix: You are a coding agent powered by the qw… 7c74d900
          context:file-reference: Tokens prefixed with @ are workspace pat… 89ba1c89
          tool:bash: "Check the [exit code: N] marker on every bash result; investigate failures before moving on."
          tool:read: Use the read tool — not shell commands l… 360f3b40
          tool:write: Use the write tool to create files or co… b362c190
          tool:edit: Use the edit tool for targeted changes t… a5cc9d7f
          tool:glob: Use the glob tool — not shell find — to … fea27862
          tool:grep: Use the grep tool — not shell grep or rg… 5cf488ba
          tool:jobs: Track every background job id you start.… ba71da85
          tool:web_search: Use the web_search tool to discover curr… b1134f16
          tool:web_fetch: Use the web_fetch tool to retrieve the c… 7460d60c
          tool:goal: Use goal tools for one long-running comp… 9b4617fa
          tool:cordis: |-
            # Dynamic Cordis Plugins

            Dynamic Cordis… aaaed02c
          tool:workflow: Use the workflow tool ONLY when the user… 4e6240ce
          tool:ralph: Use the ralph tool ONLY when the direct … b9e63bed
          tool:subagent: Use subagent in the background by defaul… 33e80771
          tool:subagent_fork: Use subagent_fork in the background by d… 8eb8950b
          ui:deliverable-file-references: When you successfully create or modify f… bc2dc17a
          harness:source: The DeepSeek Harness implementation chec… 09f3d090
          app:web-surface: You are interacting with the user throug… c527640e
          deployment:persona-suffix: Your working directory is /temporary/machine/workspace.
        tools:
          ask_user_question: '{"name":"ask_user_question","description… 0be6a4cb'
          bash: '{"name":"bash","description":"Execute a … ce6ad032'
          cordis_define: '{"name":"cordis_define","description":"D… dc0010f2'
          cordis_inspect_list: '{"name":"cordis_inspect_list","descripti… 7e4900f1'
          cordis_inspect_query: '{"name":"cordis_inspect_query","descript… f2e70d03'
          cordis_inspect_self: '{"name":"cordis_inspect_self","descripti… 5eb5897c'
          cordis_run: '{"name":"cordis_run","description":"Acti… 702c7cc5'
          cordis_stop: '{"name":"cordis_stop","description":"Sto… 8b41fa30'
          cordis_undefine: '{"name":"cordis_undefine","description":… e5c1f861'
          create_goal: '{"name":"create_goal","description":"Cre… 40c9cc59'
          edit: '{"name":"edit","description":"Edit an ex… fd3174c8'
          exit_plan_mode: '{"name":"exit_plan_mode","description":"… 27b77782'
          get_goal: '{"name":"get_goal","description":"Read t… 7f978774'
          glob: '{"name":"glob","description":"Find files… fe48d6f8'
          grep: '{"name":"grep","description":"Search fil… 7c25f091'
          interrupt_agent: '{"name":"interrupt_agent","description":… 20107ded'
          job_kill: '{"name":"job_kill","description":"Reques… 9a4f3e85'
          job_list: '{"name":"job_list","description":"List y… e2eb1103'
          job_output: '{"name":"job_output","description":"Read… 99718532'
          list_agents: '{"name":"list_agents","description":"Lis… b0bf06a4'
          present: '{"name":"present","description":"Declare… c1673029'
          ralph: '{"name":"ralph","description":"Run a for… 3369b05e'
          read: '{"name":"read","description":"Read a UTF… 04804d3b'
          read_image: '{"name":"read_image","description":"Read… 3ad5d8b4'
          send_message: '{"name":"send_message","description":"Se… b624805b'
          skill: '{"name":"skill","description":"Load the … 2083a9fb'
          subagent: '{"name":"subagent","description":"Delega… c3f6cd52'
          subagent_fork: '{"name":"subagent_fork","description":"D… 3bfa8061'
          todo_write: '{"name":"todo_write","description":"Reco… 3b8ee82d'
          update_goal: '{"name":"update_goal","description":"Upd… c52f922a'
          web_fetch: '{"name":"web_fetch","description":"Fetch… 1bf086b3'
          web_search: '{"name":"web_search","description":"Sear… 5aebf63c'
          workflow: '{"name":"workflow","description":"Run a … 0432fd63'
          write: '{"name":"write","description":"Create or… 9bde15ca'
      - *a5
    listeners: []
    registered: []
  - &a15
    preset: standard
    isFirst: false
    isInDefaultPreset: false
    timeoutMs: 20000
    turn:
      reply: A project with a README.
      toolCalls:
        - name: glob
          args:
            pattern: "*.md"
          result: README.md
          isError: false
    requests:
      - system: You are an AI agent powered by DeepSeek … 9f9b7938
        tools: *a1
        messages:
          - role: user
            text: What is in this folder?
          - role: user
            text: Current runtime context. This snapshot s… 63eb0017
          - role: assistant
            text: ""
            callIds:
              - call_3_0
          - role: tool
            text: README.md
            answersCall: call_3_0
          - role: assistant
            text: A project with a README.
          - role: user
            text: What is in this folder?
      - system: You are an AI agent powered by DeepSeek … 9f9b7938
        tools: *a1
        messages:
          - role: user
            text: What is in this folder?
          - role: user
            text: Current runtime context. This snapshot s… 63eb0017
          - role: assistant
            text: ""
            callIds:
              - call_3_0
          - role: tool
            text: README.md
            answersCall: call_3_0
          - role: assistant
            text: A project with a README.
          - role: user
            text: What is in this folder?
          - role: assistant
            text: ""
            callIds:
              - call_7_0
          - role: tool
            text: README.md
            answersCall: call_7_0
    prompts: *a6
    listeners: []
    registered: []
  - &a8
    preset: standard
    isFirst: false
    isInDefaultPreset: false
    timeoutMs: 20000
    turn:
      reply: A project with a README.
      toolCalls:
        - name: glob
          args:
            pattern: "*.md"
          result: README.md
          isError: false
    requests: *a7
    prompts: *a6
    listeners: []
    registered: []
  - *a8
brokenPresets: []
promptSizes:
  - preset: default
    tokens: 7964
    window: 32768
calls: []
pages: []
loggedErrors: []
unload:
  hasEnded: true
  timeoutMs: 5000
leftovers: []
reload:
  hasEnded: true
  errors: []
  lostTools: []
files:
  packageName: dsh-sample
  changed:
    - name: user/.dsh/.credentials.yaml
    - name: user/.dsh/storages/session_projcache/sessions/session-01b46f2b-f3b5-4a1e-ab7f-89649121b02c.json
    - name: user/.dsh/storages/session_projcache/sessions/session-9f220d56-01b1-4ca8-b0cb-e8f64ded50b7.json
    - name: user/.dsh/storages/session_projcache/sessions/session-ded1ecde-e8d0-4a2a-9584-d82662f195b2.json
    - name: user/.dsh/storages/session_projcache/sessions/session-e0374199-2fce-4e18-baa1-171d98140a59.json
    - name: user/.dsh/storages/session_projcache/sessions/session-ee48c033-505d-47b0-a604-2d62bad44b68.json
    - name: user/.dsh/storages/workspace.json
  readInStartFolder: []
  isStartFolderInRequests: false
toolsLostInRestart: []
resumedAfterRestart:
  - first: *a9
    turn:
      preset: standard
      isFirst: false
      isInDefaultPreset: false
      timeoutMs: 20000
      turn:
        reply: A project with a README.
        toolCalls:
          - name: glob
            args:
              pattern: "*.md"
            result: README.md
            isError: false
      requests: &a16
        - system: You are an AI agent powered by DeepSeek … 9f9b7938
          tools: *a1
          messages:
            - role: user
              text: What is in this folder?
            - role: user
              text: Current runtime context. This snapshot s… 63eb0017
            - role: assistant
              text: ""
              callIds:
                - call_3_0
            - role: tool
              text: README.md
              answersCall: call_3_0
            - role: assistant
              text: A project with a README.
            - role: user
              text: What is in this folder?
            - role: assistant
              text: ""
              callIds:
                - call_7_0
            - role: tool
              text: README.md
              answersCall: call_7_0
            - role: assistant
              text: A project with a README.
            - role: user
              text: What is in this folder?
        - system: You are an AI agent powered by DeepSeek … 9f9b7938
          tools: *a1
          messages:
            - role: user
              text: What is in this folder?
            - role: user
              text: Current runtime context. This snapshot s… 63eb0017
            - role: assistant
              text: ""
              callIds:
                - call_3_0
            - role: tool
              text: README.md
              answersCall: call_3_0
            - role: assistant
              text: A project with a README.
            - role: user
              text: What is in this folder?
            - role: assistant
              text: ""
              callIds:
                - call_7_0
            - role: tool
              text: README.md
              answersCall: call_7_0
            - role: assistant
              text: A project with a README.
            - role: user
              text: What is in this folder?
            - role: assistant
              text: ""
              callIds:
                - call_11_0
            - role: tool
              text: README.md
              answersCall: call_11_0
      prompts: *a6
      listeners: []
      registered: []
    appended: []
    listeners: []
  - first: *a10
    turn:
      preset: ptc
      isFirst: false
      isInDefaultPreset: false
      timeoutMs: 20000
      turn:
        reply: A project with a README.
        toolCalls:
          - name: run_code
            args:
              code: return 1
              description: Count
            result: "1"
            isError: false
      requests: &a17
        - system: You are an AI agent powered by DeepSeek … 7056e30e
          tools:
            - name: run_code
              schemaType: object
          messages:
            - role: user
              text: What is in this folder?
            - role: user
              text: Current runtime context. This snapshot s… 63eb0017
            - role: assistant
              text: ""
              callIds:
                - call_3_0
            - role: tool
              text: "1"
              answersCall: call_3_0
            - role: assistant
              text: A project with a README.
            - role: user
              text: What is in this folder?
        - system: You are an AI agent powered by DeepSeek … 7056e30e
          tools:
            - name: run_code
              schemaType: object
          messages:
            - role: user
              text: What is in this folder?
            - role: user
              text: Current runtime context. This snapshot s… 63eb0017
            - role: assistant
              text: ""
              callIds:
                - call_3_0
            - role: tool
              text: "1"
              answersCall: call_3_0
            - role: assistant
              text: A project with a README.
            - role: user
              text: What is in this folder?
            - role: assistant
              text: ""
              callIds:
                - call_7_0
            - role: tool
              text: "1"
              answersCall: call_7_0
      prompts: *a11
      listeners: []
      registered: []
    appended: []
    listeners: []
  - first: *a12
    turn:
      preset: minimal
      isFirst: false
      isInDefaultPreset: false
      timeoutMs: 20000
      turn:
        reply: A project with a README.
        toolCalls: []
      requests: &a18
        - system: You are a helpful software engineer assistant.
          tools:
            - name: bash
              schemaType: object
          messages:
            - role: user
              text: What is in this folder?
            - role: assistant
              text: A project with a README.
            - role: user
              text: What is in this folder?
      prompts:
        - sections:
            deployment:persona-prefix: You are a helpful software engineer assistant.
          tools:
            bash: '{"name":"bash","description":"Run comman… 8fed11c4'
      listeners: []
      registered: []
    appended: []
    listeners: []
  - first: *a13
    turn:
      preset: cordis
      isFirst: false
      isInDefaultPreset: false
      timeoutMs: 20000
      turn:
        reply: A project with a README.
        toolCalls:
          - name: glob
            args:
              pattern: "*.md"
            result: README.md
            isError: false
      requests: &a19
        - system: You are an AI agent powered by DeepSeek … 540a16a8
          tools: *a4
          messages:
            - role: user
              text: What is in this folder?
            - role: user
              text: Current runtime context. This snapshot s… 63eb0017
            - role: user
              text: |-
                <system-reminder>
                A skill is a reusable … 9012840b
            - role: assistant
              text: ""
              callIds:
                - call_4_0
            - role: tool
              text: README.md
              answersCall: call_4_0
            - role: assistant
              text: A project with a README.
            - role: user
              text: What is in this folder?
        - system: You are an AI agent powered by DeepSeek … 540a16a8
          tools: *a4
          messages:
            - role: user
              text: What is in this folder?
            - role: user
              text: Current runtime context. This snapshot s… 63eb0017
            - role: user
              text: |-
                <system-reminder>
                A skill is a reusable … 9012840b
            - role: assistant
              text: ""
              callIds:
                - call_4_0
            - role: tool
              text: README.md
              answersCall: call_4_0
            - role: assistant
              text: A project with a README.
            - role: user
              text: What is in this folder?
            - role: assistant
              text: ""
              callIds:
                - call_8_0
            - role: tool
              text: README.md
              answersCall: call_8_0
      prompts: *a14
      listeners: []
      registered: []
    appended: []
    listeners: []
promptComparisons:
  sets:
    - between: steps
      turns:
        - *a9
    - between: steps
      turns:
        - *a10
    - between: steps
      turns:
        - *a12
    - between: steps
      turns:
        - *a13
    - between: turns
      turns:
        - *a9
        - *a15
    - between: sessions
      turns:
        - *a9
        - *a8
    - between: restarts
      turns:
        - *a8
        - *a8
  timesOfDay:
    - 11:05
    - 11:05
    - 11:04
    - 11:04
savedSettings: []
resumedAfterRemoval:
  - first: *a9
    turn:
      preset: standard
      isFirst: false
      isInDefaultPreset: false
      timeoutMs: 20000
      turn:
        reply: A project with a README.
        toolCalls:
          - name: glob
            args:
              pattern: "*.md"
            result: README.md
            isError: false
      requests: *a16
      prompts: []
      listeners: []
      registered: []
    appended: []
    listeners: []
  - first: *a10
    turn:
      preset: ptc
      isFirst: false
      isInDefaultPreset: false
      timeoutMs: 20000
      turn:
        reply: A project with a README.
        toolCalls:
          - name: run_code
            args:
              code: return 1
              description: Count
            result: "1"
            isError: false
      requests: *a17
      prompts: []
      listeners: []
      registered: []
    appended: []
    listeners: []
  - first: *a12
    turn:
      preset: minimal
      isFirst: false
      isInDefaultPreset: false
      timeoutMs: 20000
      turn:
        reply: A project with a README.
        toolCalls: []
      requests: *a18
      prompts: []
      listeners: []
      registered: []
    appended: []
    listeners: []
  - first: *a13
    turn:
      preset: cordis
      isFirst: false
      isInDefaultPreset: false
      timeoutMs: 20000
      turn:
        reply: A project with a README.
        toolCalls:
          - name: glob
            args:
              pattern: "*.md"
            result: README.md
            isError: false
      requests: *a19
      prompts: []
      listeners: []
      registered: []
    appended: []
    listeners: []
profiles:
  - profile: headless
    hostVersion: 0.1.5-rc.1
    outcome: exited
    cause: "dsh-sample waits for a service that never comes: webServer"
  - profile: sdk
    hostVersion: 0.1.5-rc.1
    outcome: exited
    cause: "dsh-sample waits for a service that never comes: webServer"
