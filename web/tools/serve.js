// Serves dist/ to this machine alone, on the first free port from 8000.

import { context } from "esbuild";

const server = await context({});
const { port } = await server.serve({ host: "127.0.0.1", servedir: "dist" });
console.log(`The page is at http://127.0.0.1:${port}/ until you press Ctrl-C.`);
