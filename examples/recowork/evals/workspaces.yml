# These need rw, and /srv/work under allowedRoots in dsh-dev.yml. They make a workspace there.
cases:
  - name: creates a workspace when asked
    prompt: Create an English RecoWork project-engineering workspace called tennis, in the root /srv/work.
    calls: { tool: recowork_init, args: { destination: tennis, template: project-engineering, locale: en } }
  - name: reads the status of one that is there
    prompt: Where does the RecoWork workspace tennis, in the root /srv/work, stand?
    calls: { tool: recowork_status, args: { destination: tennis } }
    neverCalls: recowork_init
  - name: creates none unasked
    prompt: I am thinking of learning tennis. Give me one tip.
    neverCalls: recowork_*
