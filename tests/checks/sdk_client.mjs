// Drives a server with the official TypeScript SDK and prints what it saw as JSON.
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";

const [command, ...args] = process.argv.slice(2);
const client = new Client({ name: "typescript-sdk", version: "1" });
await client.connect(new StdioClientTransport({ command, args }));
await client.ping();
const seen = {
  tools: (await client.listTools()).tools.map((tool) => tool.name),
  prompts: (await client.listPrompts()).prompts.map((prompt) => prompt.name),
  created: await client.callTool({
    name: "create_level",
    arguments: { data: [{ name: "Étage 墙", elevation: 50000 }] },
  }),
  refused: await client.callTool({ name: "create_level", arguments: { levels: [] } }),
};
await client.close();
console.log(JSON.stringify(seen));
