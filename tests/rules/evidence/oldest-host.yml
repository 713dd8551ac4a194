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
      - system: You are an AI agent powered by DeepSeek … 9f9dc28b
        tools: &a1
          - name: ask_user_question
            schemaType: object
          - name: bash
            schemaType: object
          - name: create_goal
            schemaType: object
          - name: draw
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
      - system: You are an AI agent powered by DeepSeek … 9f9dc28b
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
          harness:source: The DeepSeek Harness implementation chec… 06365561
          app:web-surface: You are interacting with the user throug… c527640e
          deployment:persona: You are a coding agent powered by the qwen3-4b-instruct model. Your working directory is /temporary/machine/workspace.
          context:file-reference: Paths prefixed with @ are files explicit… 47c190c9
          tool:read: Use the read tool — not shell commands l… 360f3b40
          tool:write: Use the write tool to create files or co… b362c190
          tool:edit: Use the edit tool for targeted changes t… a5cc9d7f
          tool:glob: Use the glob tool — not shell find — to … fea27862
          tool:grep: Use the grep tool — not shell grep or rg… 5cf488ba
          tool:bash: "Check the [exit code: N] marker on every bash result; investigate failures before moving on."
          tool:jobs: Track every background job id you start.… ba71da85
          tool:web_search: Use the web_search tool to discover curr… c703fd26
          tool:goal: Use goal tools for one long-running comp… 9b4617fa
          tool:workflow: Use the workflow tool ONLY when the user… 4e6240ce
          tool:ralph: Use the ralph tool ONLY when the direct … b9e63bed
          tool:subagent_fork: Use subagent_fork in the background by d… 8eb8950b
          tool:subagent: Use subagent in the background by defaul… 33e80771
          ui:deliverable-file-references: When you successfully create or modify f… bc2dc17a
        tools:
          ask_user_question: '{"name":"ask_user_question","description… 0be6a4cb'
          bash: '{"name":"bash","description":"Execute a … ce6ad032'
          create_goal: '{"name":"create_goal","description":"Cre… 40c9cc59'
          draw: '{"name":"draw","description":"The draw tool.","parameters":{"type":"object","properties":{"text":{"type":"string"}}}}'
          edit: '{"name":"edit","description":"Edit an ex… fd3174c8'
          exit_plan_mode: '{"name":"exit_plan_mode","description":"… 27b77782'
          get_goal: '{"name":"get_goal","description":"Read t… 7f978774'
          glob: '{"name":"glob","description":"Find files… fe48d6f8'
          grep: '{"name":"grep","description":"Search fil… 7c25f091'
          interrupt_agent: '{"name":"interrupt_agent","description":… 20107ded'
          job_kill: '{"name":"job_kill","description":"Reques… 9a4f3e85'
          job_list: '{"name":"job_list","description":"List y… e2eb1103'
          job_output: '{"name":"job_output","description":"Read… 99718532'
          list_agents: '{"name":"list_agents","description":"Lis… fce5a857'
          ralph: '{"name":"ralph","description":"Run a for… 3369b05e'
          read: '{"name":"read","description":"Read a UTF… 04804d3b'
          read_image: '{"name":"read_image","description":"Read… a46010fe'
          send_message: '{"name":"send_message","description":"Se… c8a7c6c9'
          skill: '{"name":"skill","description":"Load the … 2083a9fb'
          subagent: '{"name":"subagent","description":"Delega… 771f3a64'
          subagent_fork: '{"name":"subagent_fork","description":"D… 0544b9c4'
          todo_write: '{"name":"todo_write","description":"Reco… 3b8ee82d'
          update_goal: '{"name":"update_goal","description":"Upd… c52f922a'
          web_search: '{"name":"web_search","description":"Sear… 5aebf63c'
          workflow: '{"name":"workflow","description":"Run a … 0432fd63'
          write: '{"name":"write","description":"Create or… 9bde15ca'
      - *a2
    listeners:
      - name: agent/pre-step
        place:
          file: cases/resume-needs-plugin/own-event/faulty.js
          line: 6
        hasRun: true
        hasChanged: false
    registered:
      - name: draw
        place:
          file: cases/browser-error/tool-card/faulty.js
          line: 4
  - &a10
    preset: code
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
      - system: You are an AI agent powered by DeepSeek … 4f0b85c5
        tools:
          - name: run_code
            schemaType: object
        messages:
          - role: user
            text: What is in this folder?
          - role: user
            text: Current runtime context. This snapshot s… 63eb0017
      - system: You are an AI agent powered by DeepSeek … 4f0b85c5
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
          harness:source: The DeepSeek Harness implementation chec… 06365561
          app:web-surface: You are interacting with the user throug… c527640e
          deployment:persona: You are a coding agent powered by the qwen3-4b-instruct model. Your working directory is /temporary/machine/workspace.
          context:file-reference: Paths prefixed with @ are files explicit… 47c190c9
          tools:code-only: "`run_code` is the only tool you can call… 2c022069"
          tool:read: Use the read tool — not shell commands l… 360f3b40
          tool:write: Use the write tool to create files or co… b362c190
          tool:edit: Use the edit tool for targeted changes t… a5cc9d7f
          tool:glob: Use the glob tool — not shell find — to … fea27862
          tool:grep: Use the grep tool — not shell grep or rg… 5cf488ba
          tool:bash: "Check the [exit code: N] marker on every bash result; investigate failures before moving on."
          tool:jobs: Track every background job id you start.… ba71da85
          tool:web_search: Use the web_search tool to discover curr… c703fd26
          tool:goal: Use goal tools for one long-running comp… 9b4617fa
          tool:workflow: Use the workflow tool ONLY when the user… 4e6240ce
          tool:ralph: Use the ralph tool ONLY when the direct … b9e63bed
          tool:subagent_fork: Use subagent_fork in the background by d… 8eb8950b
          tool:subagent: Use subagent in the background by defaul… 33e80771
          tools:sdk: |-
            ## Writing code for run_code

            `run_code`… 3d65dab0
          ui:deliverable-file-references: When you successfully create or modify f… bc2dc17a
        tools:
          run_code: '{"name":"run_code","description":"Execut… 38592fb7'
      - *a3
    listeners:
      - name: agent/pre-step
        place:
          file: cases/resume-needs-plugin/own-event/faulty.js
          line: 6
        hasRun: true
        hasChanged: false
    registered:
      - name: draw
        place:
          file: cases/browser-error/tool-card/faulty.js
          line: 4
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
          - name: draw
            schemaType: object
          - name: str_replace_editor
            schemaType: object
        messages:
          - role: user
            text: What is in this folder?
    prompts: &a13
      - sections:
          deployment:persona: You are a helpful software engineer assistant.
        tools:
          bash: '{"name":"bash","description":"Run comman… fd7afc1c'
          draw: '{"name":"draw","description":"The draw tool.","parameters":{"type":"object","properties":{"text":{"type":"string"}}}}'
          str_replace_editor: '{"name":"str_replace_editor","descriptio… 0948b708'
    listeners:
      - name: agent/pre-step
        place:
          file: cases/resume-needs-plugin/own-event/faulty.js
          line: 6
        hasRun: true
        hasChanged: false
    registered:
      - name: draw
        place:
          file: cases/browser-error/tool-card/faulty.js
          line: 4
  - &a14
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
      - system: You are an AI agent powered by DeepSeek … ce39a659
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
          - name: draw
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
      - system: You are an AI agent powered by DeepSeek … ce39a659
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
    prompts: &a15
      - &a5
        sections:
          harness:identity: You are an AI agent powered by DeepSeek Harness.
          harness:source: The DeepSeek Harness implementation chec… 06365561
          app:web-surface: You are interacting with the user throug… c527640e
          deployment:persona: You are a coding agent powered by the qw… 87fd0643
          context:file-reference: Paths prefixed with @ are files explicit… 47c190c9
          tool:read: Use the read tool — not shell commands l… 360f3b40
          tool:write: Use the write tool to create files or co… b362c190
          tool:edit: Use the edit tool for targeted changes t… a5cc9d7f
          tool:glob: Use the glob tool — not shell find — to … fea27862
          tool:grep: Use the grep tool — not shell grep or rg… 5cf488ba
          tool:bash: "Check the [exit code: N] marker on every bash result; investigate failures before moving on."
          tool:jobs: Track every background job id you start.… ba71da85
          tool:web_search: Use the web_search tool to discover curr… c703fd26
          tool:goal: Use goal tools for one long-running comp… 9b4617fa
          tool:cordis: |-
            # Dynamic Cordis Plugins

            Dynamic Cordis… aaaed02c
          tool:workflow: Use the workflow tool ONLY when the user… 4e6240ce
          tool:ralph: Use the ralph tool ONLY when the direct … b9e63bed
          tool:subagent_fork: Use subagent_fork in the background by d… 8eb8950b
          tool:subagent: Use subagent in the background by defaul… 33e80771
          ui:deliverable-file-references: When you successfully create or modify f… bc2dc17a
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
          draw: '{"name":"draw","description":"The draw tool.","parameters":{"type":"object","properties":{"text":{"type":"string"}}}}'
          edit: '{"name":"edit","description":"Edit an ex… fd3174c8'
          exit_plan_mode: '{"name":"exit_plan_mode","description":"… 27b77782'
          get_goal: '{"name":"get_goal","description":"Read t… 7f978774'
          glob: '{"name":"glob","description":"Find files… fe48d6f8'
          grep: '{"name":"grep","description":"Search fil… 7c25f091'
          interrupt_agent: '{"name":"interrupt_agent","description":… 20107ded'
          job_kill: '{"name":"job_kill","description":"Reques… 9a4f3e85'
          job_list: '{"name":"job_list","description":"List y… e2eb1103'
          job_output: '{"name":"job_output","description":"Read… 99718532'
          list_agents: '{"name":"list_agents","description":"Lis… fce5a857'
          ralph: '{"name":"ralph","description":"Run a for… 3369b05e'
          read: '{"name":"read","description":"Read a UTF… 04804d3b'
          read_image: '{"name":"read_image","description":"Read… a46010fe'
          send_message: '{"name":"send_message","description":"Se… c8a7c6c9'
          skill: '{"name":"skill","description":"Load the … 2083a9fb'
          subagent: '{"name":"subagent","description":"Delega… 771f3a64'
          subagent_fork: '{"name":"subagent_fork","description":"D… 0544b9c4'
          todo_write: '{"name":"todo_write","description":"Reco… 3b8ee82d'
          update_goal: '{"name":"update_goal","description":"Upd… c52f922a'
          web_search: '{"name":"web_search","description":"Sear… 5aebf63c'
          workflow: '{"name":"workflow","description":"Run a … 0432fd63'
          write: '{"name":"write","description":"Create or… 9bde15ca'
      - *a5
    listeners:
      - name: agent/pre-step
        place:
          file: cases/resume-needs-plugin/own-event/faulty.js
          line: 6
        hasRun: true
        hasChanged: false
    registered:
      - name: draw
        place:
          file: cases/browser-error/tool-card/faulty.js
          line: 4
  - &a16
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
      - system: You are an AI agent powered by DeepSeek … 9f9dc28b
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
      - system: You are an AI agent powered by DeepSeek … 9f9dc28b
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
    listeners:
      - name: agent/pre-step
        place:
          file: cases/resume-needs-plugin/own-event/faulty.js
          line: 6
        hasRun: true
        hasChanged: false
    registered:
      - name: draw
        place:
          file: cases/browser-error/tool-card/faulty.js
          line: 4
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
    listeners:
      - name: agent/pre-step
        place:
          file: cases/resume-needs-plugin/own-event/faulty.js
          line: 6
        hasRun: true
        hasChanged: false
    registered:
      - name: draw
        place:
          file: cases/browser-error/tool-card/faulty.js
          line: 4
  - *a8
  - *a8
brokenPresets: []
promptSizes:
  - preset: default
    tokens: 7482
    window: 32768
calls: []
pages:
  - locale: en
    packageName: dsh-sample
    isServed: true
    isLoaded: true
    errorsOnOpen:
      - isUncaught: false
        text: "TypeError: Cannot read properties of undefined (reading 'text')"
        place:
          file: client.js
          line: 13
      - isUncaught: false
        text: "slot entry crashed in 'tool.call.toolview': TypeError: Cannot read properties of undefined (reading 'text')"
        place:
          file: client.js
          line: 13
      - isUncaught: false
        text: "TypeError: Cannot read properties of undefined (reading 'size')"
        place:
          file: client.js
          line: 19
      - isUncaught: false
        text: "slot entry crashed in 'conversation.view': TypeError: Cannot read properties of undefined (reading 'size')"
        place:
          file: client.js
          line: 19
    errorsOnSave: []
    ownRoutes: []
    refusedWrites: []
    blank: []
    openedSlots:
      - conversation.view
      - settings.section
      - tool.call.toolview
    unopenedSlots: []
  - locale: zh
    packageName: dsh-sample
    isServed: true
    isLoaded: true
    errorsOnOpen:
      - isUncaught: false
        text: "TypeError: Cannot read properties of undefined (reading 'text')"
        place:
          file: client.js
          line: 13
      - isUncaught: false
        text: "slot entry crashed in 'tool.call.toolview': TypeError: Cannot read properties of undefined (reading 'text')"
        place:
          file: client.js
          line: 13
      - isUncaught: false
        text: "TypeError: Cannot read properties of undefined (reading 'size')"
        place:
          file: client.js
          line: 19
      - isUncaught: false
        text: "slot entry crashed in 'conversation.view': TypeError: Cannot read properties of undefined (reading 'size')"
        place:
          file: client.js
          line: 19
      - isUncaught: false
        text: "Error: no words"
        place:
          file: client.js
          line: 6
      - isUncaught: false
        text: "slot entry crashed in 'settings.section': Error: no words"
        place:
          file: client.js
          line: 6
    errorsOnSave: []
    ownRoutes: []
    refusedWrites: []
    blank:
      - Search
    openedSlots:
      - conversation.view
      - settings.section
      - tool.call.toolview
    unopenedSlots: []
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
    - name: user/.dsh/dsh-dev/web-token
    - name: user/.dsh/storages/session_projcache.json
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
      requests:
        - system: You are an AI agent powered by DeepSeek … 9f9dc28b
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
        - system: You are an AI agent powered by DeepSeek … 9f9dc28b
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
      listeners:
        - name: agent/pre-step
          place:
            file: cases/resume-needs-plugin/own-event/faulty.js
            line: 6
          hasRun: true
          hasChanged: false
      registered:
        - name: draw
          place:
            file: cases/browser-error/tool-card/faulty.js
            line: 4
    appended:
      - name: tally/step
        place:
          file: cases/resume-needs-plugin/own-event/faulty.js
          line: 8
    listeners:
      - name: agent/pre-step
        place:
          file: cases/resume-needs-plugin/own-event/faulty.js
          line: 6
        hasRun: true
        hasChanged: false
  - first: *a10
    turn:
      preset: code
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
      requests:
        - system: You are an AI agent powered by DeepSeek … 4f0b85c5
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
        - system: You are an AI agent powered by DeepSeek … 4f0b85c5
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
      listeners:
        - name: agent/pre-step
          place:
            file: cases/resume-needs-plugin/own-event/faulty.js
            line: 6
          hasRun: true
          hasChanged: false
      registered:
        - name: draw
          place:
            file: cases/browser-error/tool-card/faulty.js
            line: 4
    appended:
      - name: tally/step
        place:
          file: cases/resume-needs-plugin/own-event/faulty.js
          line: 8
    listeners:
      - name: agent/pre-step
        place:
          file: cases/resume-needs-plugin/own-event/faulty.js
          line: 6
        hasRun: true
        hasChanged: false
  - first: *a12
    turn:
      preset: minimal
      isFirst: false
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
            - name: draw
              schemaType: object
            - name: str_replace_editor
              schemaType: object
          messages:
            - role: user
              text: What is in this folder?
            - role: assistant
              text: A project with a README.
            - role: user
              text: What is in this folder?
      prompts: *a13
      listeners:
        - name: agent/pre-step
          place:
            file: cases/resume-needs-plugin/own-event/faulty.js
            line: 6
          hasRun: true
          hasChanged: false
      registered:
        - name: draw
          place:
            file: cases/browser-error/tool-card/faulty.js
            line: 4
    appended:
      - name: tally/step
        place:
          file: cases/resume-needs-plugin/own-event/faulty.js
          line: 8
    listeners:
      - name: agent/pre-step
        place:
          file: cases/resume-needs-plugin/own-event/faulty.js
          line: 6
        hasRun: true
        hasChanged: false
  - first: *a14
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
      requests:
        - system: You are an AI agent powered by DeepSeek … ce39a659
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
        - system: You are an AI agent powered by DeepSeek … ce39a659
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
      prompts: *a15
      listeners:
        - name: agent/pre-step
          place:
            file: cases/resume-needs-plugin/own-event/faulty.js
            line: 6
          hasRun: true
          hasChanged: false
      registered:
        - name: draw
          place:
            file: cases/browser-error/tool-card/faulty.js
            line: 4
    appended:
      - name: tally/step
        place:
          file: cases/resume-needs-plugin/own-event/faulty.js
          line: 8
    listeners:
      - name: agent/pre-step
        place:
          file: cases/resume-needs-plugin/own-event/faulty.js
          line: 6
        hasRun: true
        hasChanged: false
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
        - *a14
    - between: turns
      turns:
        - *a9
        - *a16
    - between: sessions
      turns:
        - *a9
        - *a8
    - between: restarts
      turns:
        - *a8
        - *a8
  timesOfDay:
    - 10:54
    - 10:54
    - 10:53
    - 10:53
savedSettings: []
resumedAfterRemoval:
  - first: *a9
    openError: session "…" contains event type "tally/step" (seq 6) unknown to this harness and not marked ignorable; refusing to interpret the log — it was likely written by a newer harness
    appended:
      - name: tally/step
        place:
          file: cases/resume-needs-plugin/own-event/faulty.js
          line: 8
    listeners: []
profiles:
  - profile: headless
    hostVersion: 0.1.0-rc.8
    outcome: exited
    cause: "dsh-sample waits for a service that never comes: webServer"
