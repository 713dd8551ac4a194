import { dshConfig } from 'dsh-dev-platform/playwright'

export default dshConfig()
