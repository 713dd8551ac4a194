version: 1

# To work against an account: export these two, and remove the comment marks.
# env: [RESUME_API_KEY, RESUME_URL]
# config:
#   dsh-reactive-resume:
#     apiKey: !!js process.env.RESUME_API_KEY
#     url: !!js process.env.RESUME_URL
