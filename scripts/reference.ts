// Writes the pages that the code already knows. tests/unit/docs.test.ts fails when they are out of date.
import { writeText } from '../src/util/files.ts'
import { packagePath } from '../src/util/paths.ts'
import { generatedFiles } from './reference/pages.ts'

for (const [path, text] of Object.entries(generatedFiles())) writeText(packagePath(path), text)
