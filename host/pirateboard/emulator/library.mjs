// rp2040js, from the folder that is the program's first argument. tools.py installs it there.
import { pathToFileURL } from 'node:url';

export default await import(pathToFileURL(`${process.argv[2]}/dist/esm/index.js`));
